#include "stage/ground.h"

enum {
    NEAR_GROUND = 24,
    GROUND_TO_HORIZON = 400
};

void stage_add_ground(stage *scene, ground_plan texture_at)
{
    for (int z = -NEAR_GROUND; z <= NEAR_GROUND; z++) {
        for (int x = -NEAR_GROUND; x <= NEAR_GROUND; x++) {
            const float box[6] = {(float)x - 0.5f, 0,    (float)z - 0.5f,
                                  (float)x + 0.5f, 0.5f, (float)z + 0.5f};
            if (texture_at(x, z))
                stage_add_box(scene, texture_at(x, z), box, TOP_FACE_ONLY);
        }
    }
    /* A little lower and overlapping, so that no crack opens at the join. */
    const float in = NEAR_GROUND;
    const float out = GROUND_TO_HORIZON + 0.5f;
    const float beyond[4][6] = {{-out, 0, -out, out, 0.49f, -in},
                                {-out, 0, in, out, 0.49f, out},
                                {-out, 0, -in, -in, 0.49f, in},
                                {in, 0, -in, out, 0.49f, in}};
    for (int i = 0; i < 4; i++)
        stage_add_box(scene, "grass.png", beyond[i], TOP_FACE_ONLY);
}
