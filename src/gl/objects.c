/* Makes, fills and binds objects by binding them, which every level of OpenGL can do. */
#include "gl/objects.h"

#include "core/maths.h"

typedef struct ffl__gl_image {
    unsigned texture;
    ffl__image made_as;
} ffl__gl_image;

typedef struct ffl__gl_table {
    unsigned name; /* a buffer at 4.5, and otherwise a texture */
    uint32_t texture_rows;
} ffl__gl_table;

typedef struct ffl__gl_framebuffer {
    ffl__attachments attachments;
    unsigned name;
} ffl__gl_framebuffer;

/* By ffl__format: the internal format, and a format and type that ES accepts with it. */
static const unsigned ffl__gl_formats[FFL__FORMAT_COUNT][3] = {
    {0, 0, 0},
    {FFL__GL_RGB565, FFL__GL_RGB, FFL__GL_UNSIGNED_BYTE},
    {FFL__GL_RGB8, FFL__GL_RGB, FFL__GL_UNSIGNED_BYTE},
    {FFL__GL_RGBA8, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE},
    {FFL__GL_SRGB8_ALPHA8, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE},
    {FFL__GL_RGB10_A2, FFL__GL_RGBA, FFL__GL_UNSIGNED_INT_2_10_10_10_REV},
    {FFL__GL_RGBA16, FFL__GL_RGBA, FFL__GL_UNSIGNED_SHORT},
    {FFL__GL_R11F_G11F_B10F, FFL__GL_RGB, FFL__GL_FLOAT},
    {FFL__GL_RGBA16F, FFL__GL_RGBA, FFL__GL_HALF_FLOAT},
    {FFL__GL_RGBA32F, FFL__GL_RGBA, FFL__GL_FLOAT},
    {FFL__GL_R32UI, FFL__GL_RED_INTEGER, FFL__GL_UNSIGNED_INT},
    {FFL__GL_RGBA32UI, FFL__GL_RGBA_INTEGER, FFL__GL_UNSIGNED_INT},
    {FFL__GL_DEPTH_COMPONENT16, FFL__GL_DEPTH_COMPONENT, FFL__GL_UNSIGNED_SHORT},
    {FFL__GL_DEPTH_COMPONENT24, FFL__GL_DEPTH_COMPONENT, FFL__GL_UNSIGNED_INT},
    {FFL__GL_DEPTH_COMPONENT32, FFL__GL_DEPTH_COMPONENT, FFL__GL_UNSIGNED_INT},
    {FFL__GL_DEPTH_COMPONENT32F, FFL__GL_DEPTH_COMPONENT, FFL__GL_FLOAT},
    {FFL__GL_DEPTH24_STENCIL8, FFL__GL_DEPTH_STENCIL, FFL__GL_UNSIGNED_INT_24_8},
    {FFL__GL_DEPTH32F_STENCIL8, FFL__GL_DEPTH_STENCIL, FFL__GL_FLOAT_32_UNSIGNED_INT_24_8_REV}};

static ffl__gl_image *ffl__gl_image_at(const ffl__gl_objects *objects, size_t image)
{
    return (ffl__gl_image *)objects->images.items + image;
}

static ffl__gl_table *ffl__gl_table_at(const ffl__gl_objects *objects, size_t table)
{
    return (ffl__gl_table *)objects->tables.items + table;
}

unsigned ffl__gl_texture_of(const ffl__gl_objects *objects, uint32_t image)
{
    return ffl__gl_image_at(objects, image)->texture;
}

static unsigned ffl__texture_kind(const ffl__image *image)
{
    return image->samples ? FFL__GL_TEXTURE_2D_MULTISAMPLE : FFL__GL_TEXTURE_2D;
}

void ffl__gl_objects_forget_bindings(ffl__gl_objects *objects)
{
    memset(&objects->bound, 255, sizeof objects->bound);
}

static void ffl__activate_unit(const ffl__gl *gl, unsigned unit, ffl__gl_objects *objects)
{
    if (objects->bound.active_unit != unit)
        gl->ActiveTexture(FFL__GL_TEXTURE0 + unit);
    objects->bound.active_unit = unit;
}

static void ffl__bind_texture(const ffl__gl *gl, unsigned unit, unsigned kind, unsigned texture,
                              ffl__gl_objects *objects)
{
    if (objects->bound.textures[unit] == texture)
        return;
    ffl__activate_unit(gl, unit, objects);
    gl->BindTexture(kind, texture);
    objects->bound.textures[unit] = texture;
}

static void ffl__edit_texture(const ffl__gl *gl, unsigned kind, unsigned texture, ffl__gl_objects *objects)
{
    ffl__activate_unit(gl, FFL__FIRST_IMAGE_UNIT, objects);
    ffl__bind_texture(gl, FFL__FIRST_IMAGE_UNIT, kind, texture, objects);
}

/* An image with no format leaves no texture. */
static void ffl__texture_renew(const ffl__gl *gl, const ffl__image *image, unsigned *texture,
                               ffl__gl_objects *objects)
{
    gl->DeleteTextures(1, texture);
    ffl__gl_objects_forget_bindings(objects); /* its name will come again */
    *texture = 0;
    if (image->format == FFL__NO_FORMAT)
        return;
    const unsigned *format = ffl__gl_formats[image->format];
    const unsigned kind = ffl__texture_kind(image);
    gl->GenTextures(1, texture);
    ffl__edit_texture(gl, kind, *texture, objects);
    if (image->samples) {
        gl->TexImage2DMultisample(kind, image->samples, format[0], image->width, image->height, 1);
        return;
    }
    /* A texture of integers, or on ES of depth, cannot be read at all unless it is unfiltered. */
    const int filter = image->format >= FFL__R32UI ? FFL__GL_NEAREST : FFL__GL_LINEAR;
    const int wrap = image->repeats ? FFL__GL_REPEAT : FFL__GL_CLAMP_TO_EDGE;
    gl->TexParameteri(kind, FFL__GL_TEXTURE_MAX_LEVEL, image->levels - 1);
    gl->TexParameteri(kind, FFL__GL_TEXTURE_MIN_FILTER,
                      image->levels > 1 ? FFL__GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->TexParameteri(kind, FFL__GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(kind, FFL__GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(kind, FFL__GL_TEXTURE_WRAP_T, wrap);
    for (int level = 0; level < image->levels; level++)
        gl->TexImage2D(kind, level, (int)format[0], image->width >> level, image->height >> level, 0,
                       format[1], format[2], NULL);
}

static unsigned ffl__framebuffer_make(const ffl__gl *gl, const ffl__gl_image *color,
                                      const ffl__gl_image *depth, ffl__gl_objects *objects)
{
    unsigned framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(FFL__GL_FRAMEBUFFER, framebuffer);
    objects->bound.draw_framebuffer = framebuffer;
    if (color) {
        gl->FramebufferTexture2D(FFL__GL_FRAMEBUFFER, FFL__GL_COLOR_ATTACHMENT0,
                                 ffl__texture_kind(&color->made_as), color->texture, 0);
    } else { /* or before 4.1 it is not complete */
        const unsigned none = FFL__GL_NONE;
        gl->DrawBuffers(1, &none);
        gl->ReadBuffer(none);
    }
    if (depth)
        gl->FramebufferTexture2D(FFL__GL_FRAMEBUFFER,
                                 depth->made_as.format >= FFL__DEPTH24_STENCIL8
                                     ? FFL__GL_DEPTH_STENCIL_ATTACHMENT
                                     : FFL__GL_DEPTH_ATTACHMENT,
                                 ffl__texture_kind(&depth->made_as), depth->texture, 0);
    return framebuffer;
}

/* The shaders fetch their own data. Attribute 0 is there because, in a compatibility context, some drivers
   draw nothing without it. */
static void ffl__vertex_array_make(const ffl__gl *gl, ffl__gl_objects *objects)
{
    static const int two_triangles[6] = {0, 1, 2, 2, 1, 3};
    static const float unread[4] = {0, 0, 0, 1};
    uint16_t indices[FFL__QUAD_INDICES + FFL__LADDER_INDICES];
    for (int i = 0; i < FFL__QUAD_INDICES; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + two_triangles[i % 6]);
    for (int i = 0, each = FFL__LADDER_INDICES / FFL__MOST_SHAPES; i < FFL__LADDER_INDICES; i++)
        indices[FFL__QUAD_INDICES + i] =
            (uint16_t)(i / each * FFL__LADDER_VERTICES + i % each / 6 * 2 + two_triangles[i % 6]);
    const int hosts_buffer = ffl__gl_integer(gl, FFL__GL_ARRAY_BUFFER_BINDING);
    gl->GenVertexArrays(1, &objects->vertex_array);
    gl->GenBuffers(2, objects->buffers);
    gl->BindVertexArray(objects->vertex_array);
    gl->BindBuffer(FFL__GL_ELEMENT_ARRAY_BUFFER, objects->buffers[0]);
    gl->BufferData(FFL__GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)sizeof indices, indices, FFL__GL_STATIC_DRAW);
    gl->BindBuffer(FFL__GL_ARRAY_BUFFER, objects->buffers[1]);
    gl->BufferData(FFL__GL_ARRAY_BUFFER, (ptrdiff_t)sizeof unread, unread, FFL__GL_STATIC_DRAW);
    gl->VertexAttribPointer(0, 4, FFL__GL_FLOAT, 0, 0, NULL);
    gl->VertexAttribDivisor(0, INT32_MAX);
    gl->EnableVertexAttribArray(0);
    gl->BindBuffer(FFL__GL_ARRAY_BUFFER, (unsigned)hosts_buffer);
}

void ffl__gl_objects_create(const ffl__gl *gl, ffl__gl_objects *objects)
{
    ffl__gl_image spare = {0, ffl__blank_image(FFL__DEPTH24_STENCIL8, 1, 1)};
    ffl__texture_renew(gl, &spare.made_as, &spare.texture, objects);
    objects->spare_texture = spare.texture;
    objects->stencil_probe = ffl__framebuffer_make(gl, NULL, &spare, objects);
    (void)gl->CheckFramebufferStatus(FFL__GL_FRAMEBUFFER); /* Mesa counts its bits here */
    gl->GenFramebuffers(1, &objects->loose_framebuffer);
    ffl__vertex_array_make(gl, objects);
    if (!gl->has[FFL__LEVEL_4_5])
        return;
    for (int image = FFL__HOST_COLOR; image <= FFL__HOST_DEPTH; image++) {
        const int filter = image == FFL__HOST_COLOR ? FFL__GL_LINEAR : FFL__GL_NEAREST;
        unsigned *sampler = &objects->host_samplers[image];
        gl->GenSamplers(1, sampler);
        gl->SamplerParameteri(*sampler, FFL__GL_TEXTURE_MIN_FILTER, filter);
        gl->SamplerParameteri(*sampler, FFL__GL_TEXTURE_MAG_FILTER, filter);
        gl->SamplerParameteri(*sampler, FFL__GL_TEXTURE_WRAP_S, FFL__GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(*sampler, FFL__GL_TEXTURE_WRAP_T, FFL__GL_CLAMP_TO_EDGE);
    }
}

static void ffl__framebuffers_drop(const ffl__gl *gl, ffl__gl_objects *objects)
{
    for (size_t i = 0; i < objects->framebuffers.count; i++)
        gl->DeleteFramebuffers(1, &((ffl__gl_framebuffer *)objects->framebuffers.items)[i].name);
    objects->framebuffers.count = 0;
}

void ffl__gl_objects_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__gl_objects *objects)
{
    ffl__framebuffers_drop(gl, objects);
    for (size_t i = 0; i < objects->images.count; i++)
        gl->DeleteTextures(1, &ffl__gl_image_at(objects, i)->texture);
    for (size_t i = 0; i < objects->tables.count; i++)
        (gl->has[FFL__LEVEL_4_5] ? gl->DeleteBuffers
                                 : gl->DeleteTextures)(1, &ffl__gl_table_at(objects, i)->name);
    gl->DeleteFramebuffers(1, &objects->stencil_probe);
    gl->DeleteFramebuffers(1, &objects->loose_framebuffer);
    gl->DeleteTextures(1, &objects->spare_texture);
    gl->DeleteVertexArrays(1, &objects->vertex_array);
    gl->DeleteBuffers(2, objects->buffers);
    if (gl->has[FFL__LEVEL_4_5])
        gl->DeleteSamplers(FFL__FIRST_OWN_IMAGE, objects->host_samplers);
    ffl__release(hooks, objects->images.items);
    ffl__release(hooks, objects->tables.items);
    ffl__release(hooks, objects->framebuffers.items);
}

static ffl_result ffl__objects_check_limits(const ffl__device *device, const ffl__commands *commands,
                                            size_t *table_count)
{
    size_t rows = commands->frame_rows.count;
    for (size_t i = 0; i < commands->list.count; i++) {
        const ffl__command *command = ffl__command_at(commands, i);
        if (command->type != FFL__UPLOAD_ROWS)
            continue;
        rows = command->as.rows.new_size > rows ? command->as.rows.new_size : rows;
        *table_count = command->as.rows.table >= *table_count ? command->as.rows.table + 1 : *table_count;
    }
    if (rows > device->max_table_rows)
        return FFL__FAIL(commands->hooks, FFL_ERROR_LIMIT,
                         "the view needs a table of %.0f bytes, and this driver's shaders can read %.0f",
                         16.0 * (double)rows, 16.0 * device->max_table_rows);
    for (uint32_t i = 0; i < commands->images.count; i++) {
        const ffl__image *image = ffl__image_at(commands, i);
        if (ffl__max_int(image->width, image->height) > device->max_image_size)
            return FFL__FAIL(commands->hooks, FFL_ERROR_LIMIT,
                             "the view needs a texture of %d by %d, and this driver's largest is %d a side",
                             (int)image->width, (int)image->height, (int)device->max_image_size);
    }
    return FFL_OK;
}

ffl_result ffl__gl_objects_match(const ffl__gl *gl, const ffl__device *device, const ffl__commands *commands,
                                 ffl__gl_objects *objects)
{
    const ffl_hooks *hooks = commands->hooks;
    size_t table_count = objects->tables.count ? objects->tables.count : 1;
    FFL__TRY(ffl__objects_check_limits(device, commands, &table_count));
    FFL__TRY(ffl__array_reserve(hooks, &objects->tables, table_count, sizeof(ffl__gl_table)));
    FFL__TRY(ffl__array_reserve(hooks, &objects->images, commands->images.count, sizeof(ffl__gl_image)));
    /* A command names two at most. */
    FFL__TRY(ffl__array_reserve(hooks, &objects->framebuffers,
                                2 * commands->list.count + objects->framebuffers.count,
                                sizeof(ffl__gl_framebuffer)));
    objects->tables.count = table_count;
    /* A warm-up's frames name more images than the host's. */
    while (objects->images.count > commands->images.count) {
        ffl__gl_image *unnamed = ffl__gl_image_at(objects, (uint32_t)--objects->images.count);
        memset(&unnamed->made_as, 0, sizeof unnamed->made_as);
        ffl__framebuffers_drop(gl, objects);
        ffl__texture_renew(gl, &unnamed->made_as, &unnamed->texture, objects);
    }
    objects->images.count = commands->images.count;
    for (uint32_t i = 0; i < commands->images.count; i++) {
        ffl__gl_image *held = ffl__gl_image_at(objects, i);
        if (held->made_as.serial == ffl__image_at(commands, i)->serial)
            continue;
        if (held->texture)
            ffl__framebuffers_drop(gl, objects);
        held->made_as = *ffl__image_at(commands, i);
        ffl__texture_renew(gl, &held->made_as, &held->texture, objects);
    }
    return FFL_OK;
}

static void ffl__upload_to_buffer(const ffl__gl *gl, const ffl__upload_rows *upload, const ffl__row *rows,
                                  ffl__gl_table *table)
{
    const ptrdiff_t row = (ptrdiff_t)sizeof *rows;
    if (!table->name)
        gl->GenBuffers(1, &table->name);
    gl->BindBuffer(FFL__GL_COPY_WRITE_BUFFER, table->name);
    const bool fills = upload->renews && upload->rows.count == upload->new_size;
    if (upload->renews) {
        const unsigned usage = upload->table == 0 ? FFL__GL_STREAM_DRAW : FFL__GL_DYNAMIC_DRAW;
        /* Given the same size again, NVIDIA's driver reuses storage that queued draws have yet to read. */
        gl->BufferData(FFL__GL_COPY_WRITE_BUFFER, 0, NULL, usage);
        gl->BufferData(FFL__GL_COPY_WRITE_BUFFER, row * (ptrdiff_t)upload->new_size, fills ? rows : NULL,
                       usage);
    }
    if (!fills && rows)
        gl->BufferSubData(FFL__GL_COPY_WRITE_BUFFER, row * (ptrdiff_t)upload->first,
                          row * (ptrdiff_t)upload->rows.count, rows);
}

static void ffl__upload_to_texture(const ffl__gl *gl, const ffl__upload_rows *upload, const ffl__row *rows,
                                   ffl__gl_table *table, ffl__gl_objects *objects)
{
    const int32_t size = (int32_t)upload->new_size;
    if (upload->renews && (size == 0 || upload->new_size > table->texture_rows)) {
        const ffl__image image = ffl__blank_image(size ? FFL__RGBA32UI : FFL__NO_FORMAT, FFL__TABLE_WIDTH,
                                                  ffl__divide_up(size, FFL__TABLE_WIDTH));
        ffl__texture_renew(gl, &image, &table->name, objects);
        table->texture_rows = (uint32_t)(image.width * image.height);
    }
    /* The rest of a line, then whole lines, then the start of one. */
    for (int32_t done = 0, count = (int32_t)upload->rows.count; done < count;) {
        const int32_t at = (int32_t)upload->first + done;
        const int32_t width = ffl__min_int(count - done, FFL__TABLE_WIDTH - at % FFL__TABLE_WIDTH);
        const int32_t lines = width == FFL__TABLE_WIDTH ? (count - done) / FFL__TABLE_WIDTH : 1;
        ffl__edit_texture(gl, FFL__GL_TEXTURE_2D, table->name, objects);
        gl->TexSubImage2D(FFL__GL_TEXTURE_2D, 0, at % FFL__TABLE_WIDTH, at / FFL__TABLE_WIDTH, width, lines,
                          FFL__GL_RGBA_INTEGER, FFL__GL_UNSIGNED_INT, rows + done);
        done += width * lines;
    }
}

void ffl__gl_upload_rows(const ffl__gl *gl, const ffl__upload_rows *upload, const ffl__row *rows,
                         ffl__gl_objects *objects)
{
    if (gl->has[FFL__LEVEL_4_5])
        ffl__upload_to_buffer(gl, upload, rows, ffl__gl_table_at(objects, upload->table));
    else
        ffl__upload_to_texture(gl, upload, rows, ffl__gl_table_at(objects, upload->table), objects);
}

void ffl__gl_change_texels(const ffl__gl *gl, const ffl__commands *commands, const ffl__command *command,
                           ffl__gl_objects *objects)
{
    const ffl__texels *texels = &command->as.texels;
    const ffl_rect area = texels->area;
    const ffl__gl_image *image = ffl__gl_image_at(objects, texels->image);
    const unsigned *format = ffl__gl_formats[image->made_as.format];
    ffl__edit_texture(gl, FFL__GL_TEXTURE_2D, image->texture, objects);
    if (command->type == FFL__MAKE_MIPMAPS) {
        gl->GenerateMipmap(FFL__GL_TEXTURE_2D);
    } else if (command->type == FFL__UPLOAD_TEXELS) {
        gl->TexSubImage2D(FFL__GL_TEXTURE_2D, texels->level, area.x, area.y, area.width, area.height,
                          format[1], format[2],
                          texels->bytes ? texels->bytes : ffl__staged_rows(commands, texels->staged));
    } else { /* not a blit, which a host's conditional render could drop */
        gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, objects->loose_framebuffer);
        gl->FramebufferTexture2D(FFL__GL_READ_FRAMEBUFFER, FFL__GL_COLOR_ATTACHMENT0, FFL__GL_TEXTURE_2D,
                                 ffl__gl_texture_of(objects, texels->from_image), texels->level);
        gl->CopyTexSubImage2D(FFL__GL_TEXTURE_2D, texels->level, area.x, area.y, texels->from_x,
                              texels->from_y, area.width, area.height);
        gl->FramebufferTexture2D(FFL__GL_READ_FRAMEBUFFER, FFL__GL_COLOR_ATTACHMENT0, FFL__GL_TEXTURE_2D, 0,
                                 0);
        objects->holds_host_color = false;
    }
}

static void ffl__bind_tables(const ffl__gl *gl, const ffl__draw *draw, ffl__gl_objects *objects)
{
    unsigned names[FFL__DRAW_TABLES];
    for (unsigned i = 0; i < FFL__DRAW_TABLES; i++) {
        names[i] = ffl__gl_table_at(objects, draw->tables[i])->name;
        if (!gl->has[FFL__LEVEL_4_5])
            ffl__bind_texture(gl, FFL__FIRST_TABLE_UNIT + i, FFL__GL_TEXTURE_2D, names[i], objects);
    }
    if (gl->has[FFL__LEVEL_4_5] && memcmp(names, objects->bound.storage, sizeof names) != 0) {
        gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, FFL__DRAW_TABLES,
                            names);
        memcpy(objects->bound.storage, names, sizeof names);
    }
}

void ffl__gl_bind_inputs(const ffl__gl *gl, const ffl__gl_target *target, const ffl__draw *draw,
                         ffl__gl_objects *objects)
{
    const unsigned not_in_the_list[FFL__FIRST_OWN_IMAGE] = {objects->spare_texture, target->color_texture,
                                                            target->depth_texture};
    for (unsigned i = 0; i < FFL__DRAW_IMAGES; i++) {
        const uint32_t image = draw->images[i];
        const unsigned unit = FFL__FIRST_IMAGE_UNIT + i;
        const ffl__gl_image *own = image >= FFL__FIRST_OWN_IMAGE ? ffl__gl_image_at(objects, image) : NULL;
        const unsigned sampler = own ? 0 : objects->host_samplers[image];
        ffl__bind_texture(gl, unit, own ? ffl__texture_kind(&own->made_as) : (unsigned)FFL__GL_TEXTURE_2D,
                          own ? own->texture : not_in_the_list[image], objects);
        if (objects->bound.samplers[unit] != sampler)
            gl->BindSampler(unit, sampler);
        objects->bound.samplers[unit] = sampler;
    }
    ffl__bind_tables(gl, draw, objects);
}

void ffl__gl_bind_draw_framebuffer(const ffl__gl *gl, unsigned framebuffer, ffl__gl_objects *objects)
{
    if (objects->bound.draw_framebuffer != framebuffer)
        gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, framebuffer);
    objects->bound.draw_framebuffer = framebuffer;
}

static void ffl__hold_host_color(const ffl__gl *gl, unsigned texture, ffl__gl_objects *objects)
{
    if (objects->holds_host_color == (texture != 0))
        return;
    ffl__gl_bind_draw_framebuffer(gl, objects->loose_framebuffer, objects);
    gl->FramebufferTexture2D(FFL__GL_DRAW_FRAMEBUFFER, FFL__GL_COLOR_ATTACHMENT0, FFL__GL_TEXTURE_2D, texture,
                             0);
    objects->holds_host_color = texture != 0;
}

void ffl__gl_let_go_of_host_color(const ffl__gl *gl, ffl__gl_objects *objects)
{
    ffl__hold_host_color(gl, 0, objects);
}

unsigned ffl__gl_framebuffer_for(const ffl__gl *gl, const ffl__gl_target *target,
                                 ffl__attachments attachments, ffl__gl_objects *objects)
{
    if (attachments.depth == FFL__HOST_DEPTH)
        return target->plain.id;
    if (attachments.color == FFL__HOST_COLOR) {
        ffl__hold_host_color(gl, target->color_texture, objects);
        return objects->loose_framebuffer;
    }
    ffl__gl_framebuffer *known = (ffl__gl_framebuffer *)objects->framebuffers.items;
    for (size_t i = 0; i < objects->framebuffers.count; i++)
        if (known[i].attachments.color == attachments.color &&
            known[i].attachments.depth == attachments.depth)
            return known[i].name;
    const ffl__gl_framebuffer made = {
        attachments, ffl__framebuffer_make(
                         gl, attachments.color ? ffl__gl_image_at(objects, attachments.color) : NULL,
                         attachments.depth ? ffl__gl_image_at(objects, attachments.depth) : NULL, objects)};
    known[objects->framebuffers.count++] = made;
    return made.name;
}
