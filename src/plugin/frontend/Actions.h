// The plugin's actions that run in every compile. Actions.cpp gives their order.
#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <memory>

namespace reedcc {

using Action = std::unique_ptr<clang::PluginASTAction>;

Action makeDialectAction();
Action makeRecordFactsAction();
Action makeHiddenEntitiesAction();
Action makeLayerMakingAction();
Action makeLayerUsingAction();
Action makePackedArraysAction();
Action makeGccSymbolsAction();
Action makeLayoutsAction();
Action makeSurveyAction();
Action makeUnusedConstantsAction();
Action makeResumeAction();

}  // namespace reedcc
