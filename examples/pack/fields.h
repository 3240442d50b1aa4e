/* Fields of a definition. One of the wrong type is a warning that names `owner`, and counts as absent. */
#ifndef PACK_FIELDS_H
#define PACK_FIELDS_H

#include <cjson/cJSON.h>
#include <stdbool.h>

/* NULL if it is absent or null. */
const cJSON *field(const cJSON *object, const char *key);
const cJSON *typed_field(const char *owner, const cJSON *object, const char *key,
                         cJSON_bool (*has_type)(const cJSON *), const char *type);
const char *text_field(const char *owner, const cJSON *object, const char *key, const char *absent);
/* Held to a range that converts safely to int and to float. */
double number_field(const char *owner, const cJSON *object, const char *key, double absent);
bool flag_field(const char *owner, const cJSON *object, const char *key, bool absent);

/* A number, or a string that holds just one: Lua, and so Luanti, takes "13" for 13. */
bool as_number(const cJSON *value, double *number);
/* true or false, also in quotes. */
bool as_flag(const cJSON *value, bool *flag);

#endif
