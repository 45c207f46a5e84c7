// Stands in for reedcc: writes its arguments, one a line, into the file that follows -o.
#include <stdio.h>
#include <string.h>

int main(int count, char** arguments) {
  if (count < 3 || strcmp(arguments[count - 2], "-o") != 0) return 2;
  FILE* output = fopen(arguments[count - 1], "wb");
  if (!output) return 1;
  for (int index = 1; index < count; ++index) fprintf(output, "%s\n", arguments[index]);
  return fclose(output);
}
