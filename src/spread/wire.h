/* The check on events that come from outside the automaton. */
#ifndef FFL_SPREAD_WIRE_H
#define FFL_SPREAD_WIRE_H

#include "core/hooks.h"
#include "spread/spread_api.h"

/* Refuses events that no automaton could have given. */
FFL__PRIVATE ffl_result ffl__check_events(const ffl_hooks *hooks, const ffl_spread_event *events,
                                          size_t count);

#endif
