// Built-ins such as __builtin_strlen, on which std::string_view rests, become calls of the C
// library, and the GPU has none.
//
//   declare i64 @strlen(ptr)  ->  define internal i64 @strlen(ptr) { the loop }
//
// Each body does what C specifies. In relocatable code it is weak, so that a program's own wins.
#include <llvm/AsmParser/Parser.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

constexpr const char* routineNames[] = {"abort",  "bcmp",   "memchr", "memcmp",
                                        "strchr", "strcmp", "strlen", "strncmp"};

constexpr char routines[] = R"(
define internal i32 @__reedcc_compare(ptr %left, ptr %right, i64 %limit, i1 %isText) {
start:
  br label %test
test:
  %index = phi i64 [ 0, %start ], [ %next, %read ]
  %isOver = icmp eq i64 %index, %limit
  br i1 %isOver, label %done, label %read
read:
  %leftPlace = getelementptr i8, ptr %left, i64 %index
  %rightPlace = getelementptr i8, ptr %right, i64 %index
  %leftByte = load i8, ptr %leftPlace
  %rightByte = load i8, ptr %rightPlace
  %leftValue = zext i8 %leftByte to i32
  %rightValue = zext i8 %rightByte to i32
  %difference = sub i32 %leftValue, %rightValue
  %differs = icmp ne i32 %difference, 0
  %isZero = icmp eq i8 %leftByte, 0
  %isEnd = and i1 %isZero, %isText
  %stops = or i1 %differs, %isEnd
  %next = add i64 %index, 1
  br i1 %stops, label %done, label %test
done:
  %result = phi i32 [ 0, %test ], [ %difference, %read ]
  ret i32 %result
}

define internal ptr @__reedcc_find(ptr %bytes, i32 %value, i64 %limit, i1 %isText) {
start:
  %wanted = trunc i32 %value to i8
  br label %test
test:
  %index = phi i64 [ 0, %start ], [ %next, %other ]
  %isOver = icmp eq i64 %index, %limit
  br i1 %isOver, label %done, label %read
read:
  %place = getelementptr i8, ptr %bytes, i64 %index
  %byte = load i8, ptr %place
  %isFound = icmp eq i8 %byte, %wanted
  br i1 %isFound, label %done, label %other
other:
  %isZero = icmp eq i8 %byte, 0
  %isEnd = and i1 %isZero, %isText
  %next = add i64 %index, 1
  br i1 %isEnd, label %done, label %test
done:
  %result = phi ptr [ null, %test ], [ %place, %read ], [ null, %other ]
  ret ptr %result
}

define i32 @memcmp(ptr %left, ptr %right, i64 %size) {
  %result = call i32 @__reedcc_compare(ptr %left, ptr %right, i64 %size, i1 false)
  ret i32 %result
}
define i32 @bcmp(ptr %left, ptr %right, i64 %size) {
  %result = call i32 @__reedcc_compare(ptr %left, ptr %right, i64 %size, i1 false)
  ret i32 %result
}
define i32 @strcmp(ptr %left, ptr %right) {
  %result = call i32 @__reedcc_compare(ptr %left, ptr %right, i64 -1, i1 true)
  ret i32 %result
}
define i32 @strncmp(ptr %left, ptr %right, i64 %limit) {
  %result = call i32 @__reedcc_compare(ptr %left, ptr %right, i64 %limit, i1 true)
  ret i32 %result
}
define ptr @memchr(ptr %bytes, i32 %value, i64 %size) {
  %result = call ptr @__reedcc_find(ptr %bytes, i32 %value, i64 %size, i1 false)
  ret ptr %result
}
define ptr @strchr(ptr %text, i32 %value) {
  %result = call ptr @__reedcc_find(ptr %text, i32 %value, i64 -1, i1 true)
  ret ptr %result
}
define i64 @strlen(ptr %text) {
  %end = call ptr @__reedcc_find(ptr %text, i32 0, i64 -1, i1 true)
  %first = ptrtoint ptr %text to i64
  %last = ptrtoint ptr %end to i64
  %length = sub i64 %last, %first
  ret i64 %length
}
define void @abort() {
  call void @llvm.trap()
  unreachable
}
)";

}  // namespace

void defineLibraryRoutines(llvm::Module& module, Changes& changes) {
  std::vector<const char*> missing;
  for (const char* name : routineNames) {
    const llvm::Function* declared = module.getFunction(name);
    if (declared && declared->isDeclaration() && !declared->use_empty()) missing.push_back(name);
  }
  if (missing.empty()) return;

  // The parser needs the names of values, which clang's context discards.
  llvm::LLVMContext& context = module.getContext();
  const bool discardsNames = context.shouldDiscardValueNames();
  context.setDiscardValueNames(false);
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> library = llvm::parseAssemblyString(routines, problem, context);
  context.setDiscardValueNames(discardsNames);
  if (!library) return context.emitError("cannot read the C routines: " + problem.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded);

  for (const char* name : missing) {
    llvm::Function& routine = *module.getFunction(name);
    routine.setLinkage(fact::holds(module, fact::relocatable) ? llvm::GlobalValue::WeakAnyLinkage
                                                              : llvm::GlobalValue::InternalLinkage);
    changes.record(routine, "defined for the GPU");
  }
}

}  // namespace reedcc
