#include "frontend/internals/UnsavedState.h"

#include <clang/Lex/ExternalPreprocessorSource.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaCUDA.h>
#include <clang/Serialization/ASTReader.h>

#include "frontend/internals/PrivateMember.h"

namespace reedcc::internals {

using PushedMacros = MemberKey<struct PushedMacrosTag>;
using AnnotatedMacros = MemberKey<struct AnnotatedMacrosTag>;
using PushedDiagnostics = MemberKey<struct PushedDiagnosticsTag>;
using DiagnosticStates = MemberKey<struct DiagnosticStatesTag>;
using CurrentDiagnosticState = MemberKey<struct CurrentDiagnosticStateTag>;
using TypeTags = MemberKey<struct TypeTagsTag>;
using ForcedHostDevice = MemberKey<struct ForcedHostDeviceTag>;
using UnreadInstantiations = MemberKey<struct UnreadInstantiationsTag>;
using Initializer = MemberKey<struct InitializerTag>;
template struct ExposeMember<Initializer, &clang::VarDecl::Init>;
template struct ExposeMember<PushedMacros, &clang::Preprocessor::PragmaPushMacroInfo>;
template struct ExposeMember<AnnotatedMacros, &clang::Preprocessor::AnnotationInfos>;
template struct ExposeMember<PushedDiagnostics, &clang::DiagnosticsEngine::DiagStateOnPushStack>;
template struct ExposeMember<DiagnosticStates, &clang::DiagnosticsEngine::DiagStates>;
template struct ExposeMember<CurrentDiagnosticState, &clang::DiagnosticsEngine::GetCurDiagState>;
template struct ExposeMember<TypeTags, &clang::Sema::TypeTagForDatatypeMagicValues>;
template struct ExposeMember<ForcedHostDevice, &clang::SemaCUDA::ForceHostDeviceDepth>;
template struct ExposeMember<UnreadInstantiations, &clang::ASTReader::PendingInstantiations>;

namespace {

template <class... Stacks>
bool isInEffect(const Stacks&... stacks) {
  return ((stacks.hasValue() || !stacks.Stack.empty()) || ...);
}

// A header stores a macro's whole history, so a place in this list names a definition.
std::vector<clang::MacroInfo*> definitionsOf(const clang::Preprocessor& preprocessor,
                                             const clang::IdentifierInfo* name) {
  std::vector<clang::MacroInfo*> definitions{nullptr};
  for (auto* step = preprocessor.getLocalMacroDirectiveHistory(name); step;
       step = step->getPrevious())
    if (auto* definition = llvm::dyn_cast<clang::DefMacroDirective>(step))
      definitions.push_back(definition->getInfo());
  return definitions;
}

const char* unsavedByPreprocessor(const clang::Preprocessor& preprocessor) {
  for (const auto& [name, saved] : preprocessor.*privateMember(PushedMacros{}))
    if (llvm::any_of(saved, [](auto* macro) { return macro && macro->isBuiltinMacro(); }))
      return "#pragma push_macro of a built-in macro";
  if (!(preprocessor.*privateMember(AnnotatedMacros{})).empty())
    return "#pragma clang deprecated, final or restrict_expansion";
  if (preprocessor.getLastFPEvalPragmaLocation().isValid()) return "#pragma clang fp eval_method";
  if (preprocessor.getMaxTokens() != 0) return "#pragma clang max_tokens_total";
  return nullptr;
}

}  // namespace

// clang does store some of these, but without the places that its warnings need, or so that a
// header on top can't undo them.
const char* unsavedState(clang::Sema& sema) {
  if (const char* state = unsavedByPreprocessor(sema.PP)) return state;
  if (isInEffect(sema.AlignPackStack)) return "#pragma pack";
  if (isInEffect(sema.FpPragmaStack)) return "a floating-point pragma";
  if (sema.VisContext) return "#pragma GCC visibility";
  if (llvm::any_of(sema.PragmaAttributeStack, [](auto& group) { return group.Loc.isValid(); }))
    return "#pragma clang attribute";
  if (sema.OptimizeOffPragmaLocation.isValid()) return "#pragma clang optimize";
  if (sema.CUDA().*privateMember(ForcedHostDevice{}) > 0)
    return "#pragma clang force_cuda_host_device";
  if (sema.MSStructPragmaOn) return "#pragma ms_struct";
  if (sema.PragmaClangBSSSection.Valid || sema.PragmaClangDataSection.Valid ||
      sema.PragmaClangRodataSection.Valid || sema.PragmaClangRelroSection.Valid ||
      sema.PragmaClangTextSection.Valid || !sema.Context.SectionInfos.empty())
    return "a named section";
  if (!sema.WeakUndeclaredIdentifiers.empty() || !sema.WeakTopLevelDecl.empty())
    return "#pragma weak";
  if (!sema.ExtnameUndeclaredIdentifiers.empty()) return "#pragma redefine_extname";
  if (sema.*privateMember(TypeTags{})) return "the attribute type_tag_for_datatype";
  return nullptr;
}

std::string describePushedMacros(const clang::Preprocessor& preprocessor) {
  std::string text;
  for (const auto& [name, saved] : preprocessor.*privateMember(PushedMacros{})) {
    const auto definitions = definitionsOf(preprocessor, name);
    for (const clang::MacroInfo* macro : saved)
      text += name->getName().str() + " " +
              std::to_string(llvm::find(definitions, macro) - definitions.begin()) + "\n";
  }
  return text;
}

void restorePushedMacros(clang::Preprocessor& preprocessor, llvm::StringRef description) {
  for (llvm::StringRef line : llvm::split(description, '\n')) {
    size_t place = 0;
    if (!llvm::to_integer(line.split(' ').second, place)) continue;
    clang::IdentifierInfo* name = preprocessor.getIdentifierInfo(line.split(' ').first);
    if (name->isOutOfDate()) preprocessor.getExternalSource()->updateOutOfDateIdentifier(*name);
    const auto definitions = definitionsOf(preprocessor, name);
    require(place < definitions.size(), "a precompiled header holds each definition of a macro");
    if (definitions[place]) definitions[place]->setIsAllowRedefinitionsWithoutWarning(true);
    (preprocessor.*privateMember(PushedMacros{}))[name].push_back(definitions[place]);
  }
}

// A line for each state, with the number and mapping of each diagnostic that a pragma has set.
std::string describePushedDiagnostics(const clang::DiagnosticsEngine& engine) {
  std::string text;
  for (const auto* state : engine.*privateMember(PushedDiagnostics{})) {
    for (const auto& [id, mapping] : *state)
      if (mapping.isPragma())
        text += std::to_string(id) + "=" + std::to_string(mapping.serialize()) + " ";
    text += "\n";
  }
  return text;
}

void restorePushedDiagnostics(clang::DiagnosticsEngine& engine, llvm::StringRef description) {
  auto& states = engine.*privateMember(DiagnosticStates{});
  const auto& current = *(engine.*privateMember(CurrentDiagnosticState{}))();
  while (!description.empty()) {
    llvm::StringRef line;
    std::tie(line, description) = description.split('\n');
    auto& state = states.emplace_back(states.front());
    // The states of a header on top are stored as changes to the current one, and only pragmas
    // count as changes.
    for (const auto& [id, mapping] : current) {
      if (!mapping.isPragma()) continue;
      const clang::DiagnosticMapping usual = state.getOrAddMapping(id);
      auto marked = clang::DiagnosticMapping::Make(usual.getSeverity(), usual.isUser(), true);
      marked.setNoWarningAsError(usual.hasNoWarningAsError());
      marked.setNoErrorAsFatal(usual.hasNoErrorAsFatal());
      state.setMapping(id, marked);
    }
    for (llvm::StringRef pair : llvm::split(line, ' '))
      if (unsigned id = 0, bits = 0; llvm::to_integer(pair.split('=').first, id) &&
                                     llvm::to_integer(pair.split('=').second, bits))
        state.setMapping(id, clang::DiagnosticMapping::deserialize(bits));
    (engine.*privateMember(PushedDiagnostics{})).push_back(&state);
  }
}

void readDiagnosticPragmas(clang::ASTReader& reader, clang::DiagnosticsEngine& engine) {
  std::vector<std::pair<clang::serialization::ModuleFile*, llvm::SmallVector<uint64_t, 8>>> chain;
  for (clang::serialization::ModuleFile& header : reader.getModuleManager())
    chain.emplace_back(&header, std::exchange(header.PragmaDiagMappings, {}));
  require(chain.back().first->Imports.empty(), "the reader lists chained headers from the top");
  for (auto& [header, pragmas] : llvm::reverse(chain)) {
    header->PragmaDiagMappings = std::move(pragmas);
    reader.ReadPragmaDiagnosticMappings(engine);
  }
}

void spreadSeverities(clang::DiagnosticsEngine& engine) {
  const auto* current = (engine.*privateMember(CurrentDiagnosticState{}))();
  for (const auto& [id, mapping] : *current) {
    if (mapping.isPragma() || mapping.getSeverity() != clang::diag::Severity::Remark) continue;
    for (auto& state : engine.*privateMember(DiagnosticStates{}))
      if (&state != current && !state.lookupMapping(id).isPragma()) state.setMapping(id, mapping);
  }
}

void forgetPendingInstantiations(clang::ASTReader& reader) {
  (reader.*privateMember(UnreadInstantiations{})).clear();
}

std::function<void()> hideInitializer(clang::VarDecl& variable) {
  auto& initializer = variable.*privateMember(Initializer{});
  return [&initializer, hidden = std::exchange(initializer, {})] { initializer = hidden; };
}

void leaveOutMacro(clang::Preprocessor& preprocessor, llvm::StringRef name) {
  // The writer passes over built-in macros.
  preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name))->setIsBuiltinMacro();
  // The reader defines those of its own command line that the header's lacks.
  auto& options = const_cast<clang::PreprocessorOptions&>(preprocessor.getPreprocessorOpts());
  llvm::erase_if(options.Macros, [&](const auto& macro) {
    return llvm::StringRef(macro.first).split('=').first == name;
  });
}

}  // namespace reedcc::internals
