// Acts like a virus scanner on a folder: opens each new file for a moment, and lets nobody rename
// or delete it meanwhile. It ends when the file "stop" appears, and prints how many it has held.
#include <stdio.h>
#include <windows.h>

enum { mostFiles = 1 << 16, holdMilliseconds = 200 };
static ULONGLONG seen[mostFiles];
static int seenCount;

static DWORD WINAPI releaseLater(void* file) {
  Sleep(holdMilliseconds);
  return CloseHandle(file);
}

static int isNew(const wchar_t* path) {
  ULONGLONG hash = 0;
  for (; *path; ++path) hash = hash * 1099511628211ULL + *path;
  for (int index = 0; index < seenCount; ++index)
    if (seen[index] == hash) return 0;
  if (seenCount == mostFiles) return 0;
  seen[seenCount++] = hash;
  return 1;
}

static void scan(const wchar_t* folder) {
  wchar_t path[1024];
  WIN32_FIND_DATAW entry;
  swprintf(path, 1024, L"%ls\\*", folder);
  HANDLE search = FindFirstFileW(path, &entry);
  if (search == INVALID_HANDLE_VALUE) return;
  do {
    if (!wcscmp(entry.cFileName, L".") || !wcscmp(entry.cFileName, L"..")) continue;
    swprintf(path, 1024, L"%ls\\%ls", folder, entry.cFileName);
    if (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
      scan(path);
    } else if (isNew(path)) {
      HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
      if (file == INVALID_HANDLE_VALUE)
        --seenCount;
      else
        CloseHandle(CreateThread(NULL, 0, releaseLater, file, 0, NULL));
    }
  } while (FindNextFileW(search, &entry));
  FindClose(search);
}

int main(void) {
  while (GetFileAttributesW(L"stop") == INVALID_FILE_ATTRIBUTES) {
    scan(L".");
    Sleep(2);
  }
  printf("%d\n", seenCount);
}
