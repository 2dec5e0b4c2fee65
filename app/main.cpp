#include "app/cli/CommandLine.h"
#include "codegen/linux/Archive.h"

int main(int argc, char** argv) {
    irloom::host::useArchiveIfInOne();
    return irloom::runCommandLine(argc, argv);
}
