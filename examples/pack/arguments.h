/* Reads a texture modifier's arguments as Luanti does: a missing field is empty, and a bad number is 0.
   Each function cuts the text in place, and moves it on past the separator. */
#ifndef PACK_ARGUMENTS_H
#define PACK_ARGUMENTS_H

char *take_field(char **text, char separator);
/* The whole number that the field starts with, held to a range. */
int take_clamped(char **text, char separator, int low, int high);
/* The same, within a billion of zero. */
int take_number(char **text, char separator);
/* A texture string, up to the first colon with no backslash before it. One level of escapes is removed. */
char *take_texture(char **text);

#endif
