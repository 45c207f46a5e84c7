// Clang hands each declaration to the actions in the order in which they were registered: to those
// that ask to come before code generation, then to code generation, then to the others.
#include "frontend/Actions.h"

#include <clang/Frontend/FrontendPluginRegistry.h>

#include "Interface.h"

namespace reedcc {
namespace {

using Registry = clang::FrontendPluginRegistry;

struct RegisteredAction {
  RegisteredAction(const char* name, const char* purpose, Action (*make)())
      : entry(name, purpose, make) {
    Registry::add_node(&node);
  }

  Registry::entry entry;
  Registry::node node{entry};
};

RegisteredAction registeredActions[] = {
    // The cache's come before the rules have paused anything for a declaration, or ended the file.
    {plugin::action::makeLayer, "precompile directives, and record what the result depends on",
     makeLayerMakingAction},
    {plugin::action::useLayers, "compile on precompiled headers as if without them",
     makeLayerUsingAction},
    // Next, since the others must see declarations as its rules leave them.
    {plugin::action::dialect, "accept what nvcc accepts", makeDialectAction},
    {"reedcc_facts", "write what the passes must know of the source into the module",
     makeRecordFactsAction},
    {"reedcc_hidden_entities", "keep kernels and device variables within their shared library",
     makeHiddenEntitiesAction},
    // After that one, which finds declarations by clang's symbols.
    {plugin::action::gccSymbols, "give templates the symbols that g++ gives them",
     makeGccSymbolsAction},
    {"reedcc_packed_arrays", "warn of packed arrays that nvcc would not pack",
     makePackedArraysAction},
    {plugin::action::layouts,
     "write the layouts of kernel parameters and device variables to a file", makeLayoutsAction},
    {plugin::action::survey, "write the layouts of all the user's types to a file",
     makeSurveyAction},
    // The last before code generation, which it stands in for.
    {"reedcc_unused_constants", "spare code generation the constants that no code needs in memory",
     makeUnusedConstantsAction},
    {"reedcc_resume", "let kernels see host functions again after code generation",
     makeResumeAction},
};

}  // namespace
}  // namespace reedcc
