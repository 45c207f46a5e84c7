// Writes the user's words into a Makefile so that neither make, sh nor cmd.exe reads them as
// syntax.
#pragma once

#include "support/Text.h"

namespace reedcc {

class MakeText {
 public:
  // Words of a command, for a recipe or a variable.
  std::string command(const Words& words);
  // The path of reedcc, which may hold letters that only the make beside it reads on Windows.
  std::string program(const std::string& path);
  // A file in the list of a rule's prerequisites.
  std::string prerequisite(const std::string& path);
  // A file that a rule makes, for a variable that recipes put between double quotes.
  std::string outputName(const std::string& path);
  // What the text so far needs at the top of the Makefile. WINDOWS_SHELL must be set before it.
  std::string definitions() const;

 private:
  std::string quoted(const std::string& word);
  std::string literal(const std::string& text);

  bool usesHash_ = false;
  bool usesDollar_ = false;
  std::string notForWindows_;  // The first word that make cannot hand to a program there.
};

// True if the word means itself to make and to every shell.
bool isPlainWord(std::string_view word);
// Whether an absolute path needs no quoting, in a command or in a function of make.
bool isPlainPath(std::string_view path);

}  // namespace reedcc
