/* Cuts every pixel out of a list, and repeats its draws with other programs, images and targets. */
#include "render/dry_run.h"

#include "view/frame.h"

static bool ffl__is_linear_flame(int program)
{
    return program == FFL__PROGRAM_LINEAR_FLAME || program == FFL__PROGRAM_LINEAR_VARIED_FLAME;
}

static bool ffl__is_flame(int program)
{
    return ffl__is_linear_flame(program) || program == FFL__PROGRAM_FLAME ||
           program == FFL__PROGRAM_VARIED_FLAME;
}

static bool ffl__can_be_halved(int program)
{
    return ffl__is_flame(program) || program == FFL__PROGRAM_SMOKE || program == FFL__PROGRAM_EMBER ||
           program == FFL__PROGRAM_BILLOW || program == FFL__PROGRAM_TONGUE;
}

/* With and without the impostors' pictures or the scene's depth, and with each program that could stand in
   its place, under water or in another world. */
static void ffl__add_variants(const ffl__backend *backend, ffl__commands *commands,
                              const ffl__command *command)
{
    const int own = command->as.draw.program;
    for (int program = 0; program < FFL__PROGRAM_COUNT; program++) {
        const bool could_be = ffl__is_flame(own) && ffl__is_flame(program) &&
                              (ffl__is_linear_flame(own) || !ffl__is_linear_flame(program));
        if ((program != own && !could_be) || !((const ffl__gl_program *)backend->programs.items)[program].id)
            continue;
        ffl__draw draw = command->as.draw;
        draw.program = program;
        ffl__add_draw(commands, &command->pipeline, &draw);
        draw.images[ffl__is_flame(own) ? 1 : 0] = FFL__NO_IMAGE;
        ffl__add_draw(commands, &command->pipeline, &draw);
    }
}

ffl_result ffl__make_dry_run(const ffl__backend *backend, ffl__commands *commands)
{
    ffl__attachments half = ffl__attach(FFL__NO_IMAGE, FFL__NO_IMAGE);
    for (size_t i = 0, count = commands->list.count; i < count; i++) {
        const ffl_rect nothing = {0, 0, 0, 0};
        ffl__command *listed = (ffl__command *)commands->list.items + i;
        ffl__pipeline_scissor(&listed->pipeline, nothing);
        if (listed->type != FFL__DRAW)
            continue;
        listed->as.draw.is_kept = false;
        ffl__command command = *listed;
        const int program = command.as.draw.program;
        half = program == FFL__PROGRAM_HALVE_DEPTH ? command.pipeline.to : half;
        if (command.pipeline.to.color != FFL__HOST_COLOR)
            continue;
        if (ffl__can_be_halved(program) || program == FFL__PROGRAM_PROCEDURAL)
            ffl__add_variants(backend, commands, &command);
        command.pipeline.to = half;
        if (ffl__can_be_halved(program) && half.color)
            ffl__add_variants(backend, commands, &command);
    }
    return commands->result;
}
