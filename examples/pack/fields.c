#include "pack/fields.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const cJSON *field(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static void warn_of_type(const char *owner, const char *key, const cJSON *value, const char *type)
{
    if (cJSON_IsString(value))
        warn("%s: \"%s\" is \"%.40s\", which is not %s, so it is ignored", owner, key, value->valuestring,
             type);
    else if (value)
        warn("%s: \"%s\" is not %s, so it is ignored", owner, key, type);
}

const cJSON *typed_field(const char *owner, const cJSON *object, const char *key,
                         cJSON_bool (*has_type)(const cJSON *), const char *type)
{
    const cJSON *value = field(object, key);
    if (has_type(value))
        return value;
    warn_of_type(owner, key, value, type);
    return NULL;
}

const char *text_field(const char *owner, const cJSON *object, const char *key, const char *absent)
{
    const cJSON *value = typed_field(owner, object, key, cJSON_IsString, "a string");
    return value ? value->valuestring : absent;
}

bool as_number(const cJSON *value, double *number)
{
    if (!cJSON_IsString(value)) {
        *number = cJSON_GetNumberValue(value);
        return cJSON_IsNumber(value);
    }
    char *end = NULL;
    *number = strtod(value->valuestring, &end);
    return end > value->valuestring && !end[strspn(end, " \t\r\n")] && isfinite(*number);
}

double number_field(const char *owner, const cJSON *object, const char *key, double absent)
{
    const cJSON *value = field(object, key);
    double number = 0;
    if (as_number(value, &number))
        return fmin(fmax(number, -2e9), 2e9);
    warn_of_type(owner, key, value, "a number such as 1.5");
    return absent;
}

bool as_flag(const cJSON *value, bool *flag)
{
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    *flag = cJSON_IsTrue(value) || strcasecmp(text, "true") == 0;
    return *flag || cJSON_IsFalse(value) || strcasecmp(text, "false") == 0;
}

bool flag_field(const char *owner, const cJSON *object, const char *key, bool absent)
{
    const cJSON *value = field(object, key);
    bool flag = false;
    if (as_flag(value, &flag))
        return flag;
    warn_of_type(owner, key, value, "true or false");
    return absent;
}
