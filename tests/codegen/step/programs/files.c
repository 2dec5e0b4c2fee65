#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void show(FILE* file) {
    printf("at %ld end %d error %d\n", ftell(file), feof(file), ferror(file));
}

int main(void) {
    char text[32] = "";
    printf("%d", fopen("absent.txt", "r") == NULL);
    printf(" %d\n", errno == ENOENT);

    FILE* out = fopen("a.txt", "w");
    fprintf(out, "one\ntwo\xff\nthree");
    FILE* in = fopen("./a.txt", "r");
    printf("%d before the flush\n", fgetc(in));
    printf("%d from a file that is being written\n", fgetc(out));
    show(out);
    fclose(out);
    clearerr(in);
    fputs(fgets(text, sizeof text, in), stdout);
    ungetc('!', in);
    show(in);
    printf("%zu ", fread(text, 2, 5, in));
    show(in);
    printf("%zu ", fread(text, 2, 5, in));
    show(in);
    fclose(in);

    rename("a.txt", "b.txt");
    FILE* both = fopen("b.txt", "a+");
    fputs(";four", both);
    show(both);
    fseek(both, -7, SEEK_END);
    char* line = NULL;
    size_t size = 0;
    for (ssize_t length = 0; (length = getdelim(&line, &size, ';', both)) > 0;)
        printf("%zd %s\n", length, line);
    free(line);
    fclose(both);
    printf("%d", remove("b.txt"));
    printf(" %d\n", remove("b.txt"));

    FILE* scratch = tmpfile();
    fseek(scratch, 3, SEEK_SET);
    fputc('x', scratch);
    rewind(scratch);
    printf("%zu %d %c\n", fread(text, 1, 9, scratch), text[0], text[3]);
    printf("late");
    return (int)write(1, "early ", 6);
}
