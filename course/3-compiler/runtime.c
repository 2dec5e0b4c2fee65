#include <stdio.h>

int read_number(void) {
    int number = 0;
    scanf("%d", &number);
    return number;
}

void print_number(int number) {
    printf("%d\n", number);
}
