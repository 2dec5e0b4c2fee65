#define _GNU_SOURCE
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void say(const char* format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

static void printing(void) {
    int count = 0;
    say("%hhd %hu %#llx %-6s|%+.2Lf %a %c%%%n\n", 300, -1, 1ULL << 40, "ab", 2.5L, 0.1, 'z', &count);
    printf("%2$s %1$*3$d\n", count, "numbered", 5);
    printf("%*.*e|%.3s|%5p|%zu\n", -14, 2, 12345.678, "abcdef", NULL, sizeof count);
    char* made = NULL;
    printf("%d %d\n", asprintf(&made, "%05d", -42), snprintf(NULL, 0, "%g", 1e100));
    puts(made);
    free(made);
}

static void scanning(void) {
    static const char* const inputs[] = {"",    "  ",  "-",     "0x",    "0x1g", "017 9", "1e",     "1e+x",
                                         ".5e1", "inf", "infin", "nan 1", "]a-",  "+12,7", "0x1.8p1", "99999999999"};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; ++i) {
        int a = -1, b = -1, used = -1;
        double real = -1;
        char text[16] = "none";
        printf("%d ", sscanf(inputs[i], "%i%n ,%2d", &a, &used, &b));
        printf("%d %d %d | %d ", a, b, used, sscanf(inputs[i], "%lf%n", &real, &used));
        printf("%g %d | %d ", real, used, sscanf(inputs[i], "%*c%3[]a-z.-]", text));
        puts(text);
    }
}

static void converting(void) {
    char* end = NULL;
    errno = 0;
    const float tiny = strtof("1e-50 rest", &end);
    printf("%g '%s' %d\n", tiny, end, errno == ERANGE);
    errno = 0;
    volatile double negative = -1;
    printf("%d ", isnan(log(negative)) != 0);
    printf("%s %Lg %d\n", strerror(errno), powl(strtold("1.5", NULL), 3), div(-7, 2).rem);
    char line[] = "a,,b c";
    for (char* rest = line; rest;)
        printf("[%s]", strsep(&rest, ", "));
    printf(" %d %ld\n", strcasecmp("Abc", "aBC"), ldiv(1L << 40, 3).quot);
}

static void others(void) {
    const time_t moment = 1234567890;
    char text[40];
    strftime(text, sizeof text, "%F %j %I%p", gmtime(&moment));
    printf("%s %s", text, asctime(gmtime(&moment)));
    volatile double complex z = 3 + 4 * I;
    printf("%g %g %s\n", cimag(z / (z + 1)), cabs(z), strcasestr("a Needle", "nee"));
}

int main(void) {
    others();
    printing();
    scanning();
    converting();
}
