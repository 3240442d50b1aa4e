/* Events as bytes. docs/save-format.md has the layout. */
#include "spread/wire.h"

#include "core/bytes.h"
#include "spread/cells.h"
#include "spread/laws.h"

#define FFL__WIRE_MAGIC "FFLE"
#define FFL__WIRE_VERSION 1

static ffl_result ffl__check_event(const ffl_hooks *hooks, const ffl_spread_event *event)
{
    if ((unsigned)event->type > FFL_SPREAD_CLEARED || event->faces >= 2 * FFL_FACE_INSIDE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "an event has an unknown type or face");
    if (!ffl__cell_in_range(event->position))
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "an event is past FFL_MAX_SPREAD_POSITION");
    return ffl__check_range(hooks, "an event's intensity", event->intensity, 0, 1);
}

ffl_result ffl__check_events(const ffl_hooks *hooks, const ffl_spread_event *events, size_t count)
{
    if (!events && count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the events are NULL");
    for (size_t i = 0; i < count; i++)
        FFL__TRY(ffl__check_event(hooks, &events[i]));
    return FFL_OK;
}

static bool ffl__in_one_chunk(const int32_t a[3], const int32_t b[3])
{
    return (uint32_t)((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) < FFL_SPREAD_CHUNK;
}

ffl_result ffl_spread_events_write(const ffl_spread_event *events, size_t count, const ffl_hooks *hooks,
                                   void *bytes, size_t capacity, size_t *size)
{
    if (!size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "size is NULL");
    FFL__TRY(ffl__check_events(hooks, events, count));
    ffl__writer writer = ffl__writer_open(bytes, capacity, FFL__WIRE_MAGIC, FFL__WIRE_VERSION);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const int32_t *position = events[first].position;
        while (end < count && end - first < UINT16_MAX && ffl__in_one_chunk(position, events[end].position))
            end++;
        for (int axis = 0; axis < 3; axis++)
            ffl__write_uint(&writer, (uint32_t)position[axis] & ~15U, 4);
        ffl__write_uint(&writer, end - first, 2);
        for (const ffl_spread_event *event = events + first; event < events + end; event++) {
            ffl__write_uint(&writer, (unsigned)event->type << 12 | (unsigned)ffl__cell_index(event->position),
                            2);
            ffl__write_uint(&writer, (uint64_t)ffl__quantise(event->intensity, 16), 1);
            ffl__write_uint(&writer, event->faces, 1);
        }
    }
    return ffl__writer_close(hooks, &writer, size);
}

/* Counts the events, and stores them if there is an output. False if they are malformed. */
static bool ffl__read_runs(ffl__reader reader, ffl_spread_event *out, size_t *count)
{
    for (*count = 0; reader.left;) {
        ffl__chunk chunk;
        for (int axis = 0; axis < 3; axis++)
            chunk.origin[axis] = ffl__read_int32(&reader);
        const size_t length = (size_t)ffl__read_uint(&reader, 2);
        if (!length || reader.left < 4 * length || !ffl__is_chunk_origin(chunk.origin))
            return false;
        for (size_t i = 0; i < length; i++, ++*count) {
            const unsigned head = (unsigned)ffl__read_uint(&reader, 2),
                           level = (unsigned)ffl__read_uint(&reader, 1);
            const uint32_t faces = (uint32_t)ffl__read_uint(&reader, 1);
            if (head >> 12 > FFL_SPREAD_CLEARED || level > 16 || faces >= 2 * FFL_FACE_INSIDE)
                return false;
            ffl_spread_event event = {
                (ffl_spread_event_type)(head >> 12), {0, 0, 0}, (float)level / 16, faces};
            ffl__site_position(ffl__site_at(&chunk, (int)(head & 4095U)), event.position);
            if (out)
                out[*count] = event;
        }
    }
    return true;
}

ffl_result ffl_spread_events_read(const void *bytes, size_t size, const ffl_hooks *hooks,
                                  ffl_spread_event *out, size_t capacity, size_t *count)
{
    if (!count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "count is NULL");
    *count = 0;
    ffl__reader reader;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__WIRE_MAGIC, FFL__WIRE_VERSION, "message of events",
                              &reader));
    size_t found = 0;
    if (!ffl__read_runs(reader, NULL, &found))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the message of events is malformed");
    *count = found;
    if (out && found > capacity)
        return FFL__FAIL(hooks, FFL_ERROR_BUFFER_TOO_SMALL, "the message has %.0f events", (double)found);
    if (out)
        ffl__read_runs(reader, out, &found);
    return FFL_OK;
}
