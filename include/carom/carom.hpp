// All of the core library.
#pragma once

#include "carom/batch.hpp"
#include "carom/clock.hpp"
#include "carom/debug_draw.hpp"
#include "carom/navigation.hpp"
#include "carom/predictor.hpp"
#include "carom/puppet.hpp"
#include "carom/recording.hpp"
#include "carom/rhythm.hpp"
#include "carom/rollback.hpp"
#include "carom/save.hpp"
#include "carom/session.hpp"
#include "carom/shape_watcher.hpp"
#include "carom/sync_test.hpp"
#include "carom/verbs.hpp"
#include "carom/world.hpp"
