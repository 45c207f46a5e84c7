// Stands in for reedcc: writes its arguments, one a line, into the file that follows -o.
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>

static void makeFolders(char* path) {
  for (char* end = path; (end = strchr(end + 1, '\\')); *end = '\\') {
    *end = 0;
    _mkdir(path);
  }
  _mkdir(path);
}
#endif

int main(int count, char** arguments) {
#ifdef _WIN32
  if (count == 4 && strcmp(arguments[1], "recipe") == 0) {
    if (strcmp(arguments[2], "mkdir") == 0)
      makeFolders(arguments[3]);
    else
      remove(arguments[3]);
    return 0;
  }
#endif
  if (count < 3 || strcmp(arguments[count - 2], "-o") != 0) return 2;
  FILE* output = fopen(arguments[count - 1], "wb");
  if (!output) return 1;
  for (int index = 1; index < count; ++index) fprintf(output, "%s\n", arguments[index]);
  return fclose(output);
}
