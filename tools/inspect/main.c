#include "common/flags.h"
#include "common/report.h"
#include "inspect/listing.h"
#include "inspect/sheet.h"
#include "pack/art_rule.h"

static const char usage[] =
    "[PACK | IMAGE.png] [flags]\n"
    "Lists a pack's flames, or the built-in ones, and why each was taken.\n\n"
    "  --json            as JSON; colours are linear, 0 to 1\n"
    "  --why NODE        explains each tile of one node or entity\n"
    "  --sheet OUT.png   also draws the art beside its masks and ramps\n"
    "  --rule name|art   the recognition rule; art reads the pixels too, and finds torches\n"
    "  --help, --version\n";

int main(int argc, char **argv)
{
    enum {
        JSON = FIRST_OWN_FLAG,
        WHY,
        SHEET,
        RULE
    };
    static const struct option flags[] = {{"json", no_argument, NULL, JSON},
                                          {"why", required_argument, NULL, WHY},
                                          {"sheet", required_argument, NULL, SHEET},
                                          {"rule", required_argument, NULL, RULE},
                                          COMMON_FLAGS};
    bool as_json = false;
    pack_rule rule = RULE_NAME;
    const char *explained = NULL;
    const char *sheet = NULL;
    for (int flag = 0; (flag = next_flag(argc, argv, flags, "fireflame-inspect", usage)) != -1;) {
        if (flag == JSON)
            as_json = true;
        else if (flag == WHY)
            explained = optarg;
        else if (flag == SHEET)
            sheet = optarg;
        else
            rule = parse_rule_flag(optarg);
    }
    if (explained && sheet)
        fail(EXIT_BAD_USAGE, "--sheet draws a whole pack, so it does not go with --why");

    pack game = pack_open(optional_argument_left(argc, argv));
    pack_apply_rule(&game, rule);
    flame_arts arts = flame_arts_new(&game);
    if (explained)
        explain(&game, explained, as_json);
    else
        (as_json ? list_as_json : list_as_text)(&arts);
    if (sheet)
        save_sheet(&arts, sheet);
    flame_arts_free(&arts);
    pack_close(&game);
    return 0;
}
