// Stands in where clang needs a source file and there is none.
