#ifndef SPREAD_STUDY_H
#define SPREAD_STUDY_H

#include <cjson/cJSON.h>

/* Measures the automaton against known results, over 16 seeds: percolation thresholds, and burns' shapes. */
cJSON *study_known_results(void);

#endif
