#include "spread/lands.h"

enum {
    CELLS = 48 * 32 * 48
};

/* What a client that has only the messages would show. */
typedef struct client {
    ffl_spread_event cells[CELLS];
    size_t burnt_away;
} client;

static ffl_spread_event batch[CELLS + JUMBLE_CHUNKS];

static ffl_spread_event *shown_at(client *c, const int32_t p[3])
{
    return &c->cells[p[0] + 32 + 48 * (p[1] + 16 + 32 * (p[2] + 16))];
}

static void send_to(client *c, size_t count)
{
    static uint8_t bytes[18 * (CELLS + JUMBLE_CHUNKS)];
    static ffl_spread_event received[CELLS + JUMBLE_CHUNKS];
    size_t size = 0, read = 0;
    assert_ok(ffl_spread_events_write(batch, count, NULL, bytes, sizeof bytes, &size));
    assert_ok(ffl_spread_events_read(bytes, size, NULL, received, COUNT_OF(received), &read));
    assert_int_equal(read, count);
    for (const ffl_spread_event *event = received; event < received + count; event++) {
        const int32_t *p = event->position;
        for (int i = 0; event->type == FFL_SPREAD_CLEARED && i < 4096; i++)
            *shown_at(c, AT(p[0] + i % 16, p[1] + i / 256, p[2] + i / 16 % 16)) = (ffl_spread_event){0};
        *shown_at(c, p) = *event;
        c->burnt_away += event->type == FFL_SPREAD_BURNT_AWAY;
    }
}

static uint32_t faces_of(const ffl_spread *spread, const int32_t p[3])
{
    if (!(cell_at(spread, p).flags & FFL_CELL_SOLID))
        return FFL_FACE_INSIDE;
    uint32_t faces = 0;
    for (int face = 0; face < 6; face++) {
        int32_t q[3] = {p[0], p[1], p[2]};
        q[face / 2] += face % 2 ? 1 : -1;
        ffl_spread_cell other;
        if (ffl_spread_get_cell(spread, q, &other, NULL) == FFL_OK &&
            !(other.flags & (FFL_CELL_SOLID | FFL_CELL_WATER)))
            faces |= 1U << face;
    }
    return faces;
}

static void assert_shows(client *c, const ffl_spread *spread)
{
    for (int i = 0; i < CELLS; i++) {
        const int32_t p[3] = {i % 48 - 32, i / 48 % 32 - 16, i / (48 * 32) - 16};
        float intensity = 0;
        (void)ffl_spread_get_cell(spread, p, NULL, &intensity);
        assert_between(c->cells[i].intensity - intensity, -1e-4, intensity > 0 ? 1 / 16.0 + 1e-4 : 0);
        assert_int_equal(c->cells[i].faces, intensity > 0 ? faces_of(spread, p) : 0);
    }
}

static size_t poll_of(ffl_spread *spread, size_t capacity)
{
    size_t count = 0;
    assert_ok(ffl_spread_poll(spread, batch, capacity, &count));
    return count;
}

static void one_cell_catches_grows_fades_and_burns_away(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, ONE_CHUNK, PRESET(STONE));
    put(spread, BOX(0, 1, 5, 1, 1, 1), PRESET(WOOL));
    assert_ok(ffl_spread_ignite(spread, AT(0, 1, 5)));
    assert_int_equal(poll_of(spread, 8), 1);
    assert_int_equal(batch[0].type, FFL_SPREAD_CAUGHT);
    assert_near(batch[0].intensity, 2 / 16.0, 0);
    assert_int_equal(batch[0].faces,
                     FFL_FACE_POSITIVE_X | FFL_FACE_POSITIVE_Y | FFL_FACE_NEGATIVE_Z | FFL_FACE_POSITIVE_Z);
    assert_int_equal(poll_of(spread, 8), 0);
    int changes = 0;
    for (run(spread, 1); info_of(spread).burning; run(spread, 1))
        changes += poll_of(spread, 8) == 1 && batch[0].type == FFL_SPREAD_CHANGED;
    assert_int_equal(changes, 14 + 15);
    assert_int_equal(poll_of(spread, 8), 1);
    assert_int_equal(batch[0].type, FFL_SPREAD_BURNT_AWAY);

    put(spread, BOX(0, 1, 5, 1, 1, 1), PRESET(WOOL));
    assert_ok(ffl_spread_ignite(spread, AT(0, 1, 5)));
    put(spread, BOX(0, 1, 5, 1, 1, 1), PRESET(STONE));
    assert_int_equal(poll_of(spread, 8), 1);
    assert_int_equal(batch[0].type, FFL_SPREAD_WENT_OUT);
    ffl_spread_destroy(spread);
}

static void clients_from_the_start_and_from_mid_burn_show_what_the_server_has(void **state)
{
    (void)state;
    client *early = calloc(2, sizeof *early), *late = early + 1;
    ffl_spread *spread = jumble_new((ffl_spread_desc){.chunks_per_update = 7});
    for (int frame = 1; frame <= 1500; frame++) {
        assert_ok(ffl_spread_update(spread, 0.05));
        const uint32_t luck = ffl__hash_add(7, (uint32_t)frame);
        (void)ffl_spread_set_cell(spread, AT(-30 + (int)(luck % 20), -1, 10 + (int)(luck >> 8 & 15)),
                                  &jumble_palette()[luck >> 28]);
        const ffl_spread_box box = jumble_chunk(12);
        if (frame == 900)
            assert_ok(ffl_spread_unload(spread, &box));
        if (frame == 1101)
            assert_ok(jumble_load(spread, 12));
        size_t count = 0;
        if (frame == 333) {
            assert_ok(ffl_spread_snapshot(spread, JUMBLE, batch, COUNT_OF(batch), &count));
            assert_int_equal(count, JUMBLE_CHUNKS + info_of(spread).burning);
            send_to(late, count);
            assert_shows(late, spread);
        }
        /* Mostly too few at a time. */
        count = poll_of(spread, frame % 300 ? 20 : CELLS);
        send_to(early, count);
        if (frame >= 333)
            send_to(late, count);
        if (frame % 300 == 0)
            assert_shows(early, spread);
        if (frame % 300 == 0 && frame > 333)
            assert_shows(late, spread);
    }
    assert_true(early->burnt_away > 500 && info_of(spread).burning > 100);
    free(early);
    ffl_spread_destroy(spread);
}

static void a_host_that_polls_once_at_the_end_hears_of_every_burnt_node(void **state)
{
    (void)state;
    ffl_spread *spread = jumble_new((ffl_spread_desc){0});
    run(spread, 400);
    size_t burnt = 0;
    for (size_t i = poll_of(spread, CELLS); i--;)
        burnt += batch[i].type == FFL_SPREAD_BURNT_AWAY;
    assert_true(burnt > 100);
    assert_int_equal(burnt, info_of(spread).burnt);
    ffl_spread_destroy(spread);
}

static void the_bytes_of_version_1_are_fixed(void **state)
{
    (void)state;
    const ffl_spread_event events[2] = {{FFL_SPREAD_CHANGED, {-1, 18, 3}, 0.5f, FFL_FACE_POSITIVE_Y},
                                        {FFL_SPREAD_BURNT_AWAY, {-16, 16, 0}, 0, 0}};
    const uint8_t wanted[] = {'F', 'F', 'L',  'E',  1, 0, 0,    0,    0xF0, 0xFF, 0xFF, 0xFF,
                              16,  0,   0,    0,    0, 0, 0,    0,    2,    0,    0x3F, 0x12,
                              8,   8,   0x00, 0x30, 0, 0, 0xA8, 0x70, 0xDD, 0xAF};
    const ffl_hooks hooks = test_hooks();
    uint8_t bytes[sizeof wanted];
    size_t size = 0, count = 0;
    assert_refused(ffl_spread_events_write(events, 2, &hooks, bytes, sizeof bytes - 1, &size),
                   FFL_ERROR_BUFFER_TOO_SMALL, "34");
    assert_ok(ffl_spread_events_write(events, 2, &hooks, bytes, size, &size));
    assert_memory_equal(bytes, wanted, sizeof wanted);
    assert_refused(ffl_spread_events_read(bytes, size, &hooks, batch, 1, &count), FFL_ERROR_BUFFER_TOO_SMALL,
                   "2 events");
    assert_ok(ffl_spread_events_read(bytes, size, &hooks, batch, count, &count));
    assert_memory_equal(batch, events, sizeof events);
    for (size_t i = 0; i < size; i++) {
        assert_refused(ffl_spread_events_read(bytes, i, &hooks, batch, 2, &count), FFL_ERROR_CORRUPT,
                       "truncated");
        bytes[i] ^= 4;
        assert_refused(ffl_spread_events_read(bytes, size, &hooks, batch, 2, &count), FFL_ERROR_CORRUPT,
                       "message");
        bytes[i] ^= 4;
    }
    batch[0].intensity = NAN;
    assert_refused(ffl_spread_events_write(batch, 1, &hooks, NULL, 0, &size), FFL_ERROR_INVALID_ARGUMENT,
                   "intensity");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_cell_catches_grows_fades_and_burns_away),
        TEST(clients_from_the_start_and_from_mid_burn_show_what_the_server_has),
        TEST(a_host_that_polls_once_at_the_end_hears_of_every_burnt_node),
        TEST(the_bytes_of_version_1_are_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
