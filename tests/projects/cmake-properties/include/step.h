#pragma once

constexpr int step = 3;
