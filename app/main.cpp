#include "app/cli/CommandLine.h"

int main(int argc, char** argv) {
    return irloom::runCommandLine(argc, argv);
}
