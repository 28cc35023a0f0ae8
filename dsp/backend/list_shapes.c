/* The build runs this program. It prints the options of every kernel that the CUDA back end can ask for. */
#include <stdio.h>

#include "common.h"
#include "cuda_images.h"

int main(void)
{
    printf(PICTURE_OPTIONS, PICTURE_THREADS);
    for (size_t tier = 0; tier < COUNT(cuda_tiers); tier++) {
        for (uint32_t size = 2; size <= 1 << 20; size *= 2) {
            shape launches[MAX_LAUNCHES];
            const uint32_t count = wf_choose_shapes(size, cuda_tiers[tier], launches);
            for (uint32_t i = 0; i < count; i++) {
                char options[MAX_OPTIONS];
                wf_shape_options(&launches[i], options);
                printf(";%s", options);
            }
        }
    }
    return 0;
}
