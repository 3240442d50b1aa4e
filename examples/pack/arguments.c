#include "pack/arguments.h"

#include <stdlib.h>
#include <string.h>

static char *cut_at(char **text, char *end)
{
    char *field = *text;
    *text = end + (*end != '\0');
    *end = '\0';
    return field;
}

char *take_field(char **text, char separator)
{
    return cut_at(text, *text + strcspn(*text, (char[]){separator, '\0'}));
}

int take_clamped(char **text, char separator, int low, int high)
{
    const long number = strtol(take_field(text, separator), NULL, 10);
    return number < low ? low : number > high ? high : (int)number;
}

int take_number(char **text, char separator)
{
    return take_clamped(text, separator, -1000000000, 1000000000);
}

char *take_texture(char **text)
{
    char *end = *text;
    while (*end && (*end != ':' || (end > *text && end[-1] == '\\')))
        end++;
    char *texture = cut_at(text, end);
    char *to = texture;
    for (const char *from = texture; *from && *(from += *from == '\\'); from++)
        *to++ = *from;
    *to = '\0';
    return texture;
}
