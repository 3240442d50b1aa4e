#include "pack/composer.h"

#include "common/report.h"

bool composer_refuse(const composer *job, const char *fault)
{
    warn("%s: the texture '%.80s' %s", job->owner, job->texture, fault);
    return false;
}

bool composer_allows(const composer *job, int64_t amount, int limit, const char *what)
{
    if (amount > limit)
        warn("%s: the texture '%.80s' is past the limit of %d %s", job->owner, job->texture, limit, what);
    return amount <= limit;
}

bool composer_spend(composer *job, const bitmap *image)
{
    job->work += (int64_t)image->width * image->height;
    return composer_allows(job, job->work, COMPOSE_MAX_WORK, "texels of work");
}
