#include "pack/mesh_file.h"

#include "pack/mesh_import.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The messages of mesh_file_load name both. */
enum {
    MESH_MAX_MEBIBYTES = 2048,
    MESH_MAX_SECONDS = 60
};

/* What the child sends. Each part's vertices follow. */
typedef struct reply {
    char fault[PACK_FAULT_SIZE];
    size_t counts[FFL_MAX_TILES];
} reply;

static bool set_limit(int resource, rlim_t most)
{
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* Drivers and sanitizers map a great deal, so the limit is on what is added. A lower one stays. */
static void limit_memory(void)
{
    char pages[32];
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (sizes && fgets(pages, sizeof pages, sizes))
        set_limit(RLIMIT_AS, strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) +
                                 ((rlim_t)MESH_MAX_MEBIBYTES << 20));
    if (sizes)
        (void)fclose(sizes);
}

static void import_and_send(const char *path, FILE *to_parent)
{
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL); /* the program's handlers must not run here */
    close(STDERR_FILENO);
    set_limit(RLIMIT_CORE, 0);
    limit_memory();
    alarm(MESH_MAX_SECONDS);
    mesh_source source = {0};
    source.bytes = read_file(path, &source.size);
    const char *dot = strrchr(path, '.');
    model shape = {0};
    /* With no descriptors to be had, no other file can be opened. */
    const char *fault = source.bytes && set_limit(RLIMIT_NOFILE, 0)
                            ? mesh_import(&source, dot ? dot + 1 : "", &shape)
                            : strerror(errno);
    reply header = {0};
    if (fault)
        (void)snprintf(header.fault, sizeof header.fault, "%s", *fault ? fault : "Assimp gives no reason");
    for (int i = 0; i < FFL_MAX_TILES && !fault; i++)
        header.counts[i] = shape.parts[i].count;
    (void)fwrite(&header, sizeof header, 1, to_parent); /* the parent notices a short reply */
    for (int i = 0; i < FFL_MAX_TILES; i++)
        if (header.counts[i] > 0)
            (void)fwrite(shape.parts[i].vertices, sizeof(ffl_vertex), header.counts[i], to_parent);
    (void)fflush(to_parent);
    _exit(0);
}

static bool receive(FILE *from_child, reply *header, model *out)
{
    if (fread(header, sizeof *header, 1, from_child) != 1)
        return false;
    for (int i = 0; i < FFL_MAX_TILES; i++) {
        for (ffl_vertex vertex; out->parts[i].count < header->counts[i];) {
            if (fread(&vertex, sizeof vertex, 1, from_child) != 1)
                return false;
            part_add_vertex(&out->parts[i], vertex);
        }
    }
    return true;
}

const char *mesh_file_load(const char *path, model *out)
{
    static reply header;
    *out = (model){0};
    int ends[2];
    if (pipe(ends) != 0)
        return strerror(errno);
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        import_and_send(path, fdopen(ends[1], "wb"));
    }
    FILE *from_child = child > 0 ? fdopen(ends[0], "rb") : NULL;
    const char *fault = from_child ? NULL : strerror(errno);
    close(ends[1]);
    const bool whole = from_child && receive(from_child, &header, out);
    (void)(from_child ? fclose(from_child) : close(ends[0]));
    int status = 0;
    if (child > 0)
        waitpid(child, &status, 0);
    if (whole)
        return header.fault[0] ? header.fault : NULL;
    model_free(out);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return "it is past the limit of 60 seconds to load";
    return fault ? fault : "Assimp crashed on it, or passed the limit of 2 GiB of memory";
}
