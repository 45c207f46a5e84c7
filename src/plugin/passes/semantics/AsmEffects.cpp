#include "passes/semantics/AsmEffects.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace reedcc {
namespace {

constexpr llvm::StringLiteral arithmeticOpcodes =
    "abs add and bfe bfi bfind bmsk brev clz cnot copysign cos createpolicy cvt cvta div dp2a dp4a "
    "ex2 fma fns isspacep lg2 lop3 mad mad24 max min mov mul mul24 neg not or popc prmt rcp rem "
    "rsqrt sad selp set setp shf shl shr sin slct sqrt sub szext tanh testp xor "
    "vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 "
    "vmin4 vset vset2 vset4 vshl vshr vsub vsub2 vsub4";
constexpr llvm::StringLiteral opcodesThatReadState =
    "activemask addc elect getctarank madc mapa match mma movmatrix redux shfl subc vote";
constexpr llvm::StringLiteral opcodesThatLoad = "ld ldmatrix ldu suld tex tld4";
constexpr llvm::StringLiteral fixedRegisters =
    "_ WARP_SZ %tid %ntid %ctaid %nctaid %laneid %lanemask_eq %lanemask_le %lanemask_lt "
    "%lanemask_ge %lanemask_gt %dynamic_smem_size";
constexpr llvm::StringLiteral changingRegisters =
    "%clock %clock64 %globaltimer %smid %warpid %nsmid %nwarpid";

bool isAmong(llvm::StringRef word, llvm::StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), word);
}

// Opcodes, directives, operands and numbers, and each semicolon and brace.
std::vector<llvm::StringRef> tokensOf(llvm::StringRef text) {
  const auto continuesWord = [](char next) {
    return llvm::isAlnum(next) || llvm::StringRef("_.:").contains(next);
  };
  std::vector<llvm::StringRef> tokens;
  while (!text.empty()) {
    size_t length = 1;
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = text.drop_front(2).split(text[1] == '/' ? "\n" : "*/").second;
      continue;
    }
    if (text.starts_with("$(") || text.starts_with("$)")) {
      tokens.emplace_back(text[1] == '(' ? "{" : "}");
      length = 2;
    } else if (text.starts_with("$|")) {
      length = 2;
    } else if (text.starts_with("${")) {
      length = std::min(text.find('}'), text.size() - 1) + 1;
    } else if (continuesWord(text.front()) || text.front() == '%' || text.front() == '$') {
      length += text.drop_front().take_while(continuesWord).size();
      tokens.push_back(text.take_front(length));
    } else if (llvm::StringRef(";{}@").contains(text.front())) {
      tokens.push_back(text.take_front());
    }
    text = text.drop_front(length);
  }
  return tokens;
}

AsmEffect effectOfOpcode(llvm::StringRef word) {
  const llvm::StringRef opcode = word.split('.').first;
  if (word.contains(".cc")) return AsmEffect::WritesState;
  if (isAmong(opcode, arithmeticOpcodes)) return AsmEffect::Arithmetic;
  if (isAmong(opcode, opcodesThatReadState)) return AsmEffect::ReadsState;
  if (isAmong(opcode, opcodesThatLoad) && !word.contains("acquire") && !word.contains("volatile"))
    return AsmEffect::ReadsMemory;
  return AsmEffect::Unknown;
}

class AsmReader {
 public:
  AsmEffect read(llvm::StringRef token) {
    if (token == "{" || token == "}") {
      depth_ += token == "{" ? 1 : -1;
    } else if (token == ";") {
      expected_ = Opcode;
    } else if (token == "@") {
      expected_ = Predicate;
    } else if (expected_ == Opcode && token.starts_with(".reg")) {
      expected_ = Declaration;
      // Outside braces, the name is there for later statements too.
      if (depth_ == 0) return AsmEffect::WritesState;
    } else if (expected_ == Opcode) {
      expected_ = Operand;
      return effectOfOpcode(token);
    } else if (expected_ == Declaration) {
      declared_.insert(token);
    } else {
      if (expected_ == Predicate) expected_ = Opcode;
      return effectOfOperand(token.split('.').first);
    }
    return AsmEffect::Arithmetic;
  }

 private:
  AsmEffect effectOfOperand(llvm::StringRef name) const {
    // `r<4>` declares r0 to r3.
    if (name.empty() || name.front() == '$' || llvm::isDigit(name.front()) ||
        declared_.contains(name) || declared_.contains(name.rtrim("0123456789")) ||
        isAmong(name, fixedRegisters))
      return AsmEffect::Arithmetic;
    return isAmong(name, changingRegisters) ? AsmEffect::ReadsState : AsmEffect::WritesState;
  }

  enum { Opcode, Predicate, Operand, Declaration } expected_ = Opcode;
  int depth_ = 0;
  llvm::StringSet<> declared_;
};

}  // namespace

AsmEffect effectOfAsm(llvm::StringRef text) {
  AsmReader reader;
  AsmEffect effect = AsmEffect::Arithmetic;
  for (const llvm::StringRef token : tokensOf(text)) effect = std::max(effect, reader.read(token));
  return effect;
}

}  // namespace reedcc
