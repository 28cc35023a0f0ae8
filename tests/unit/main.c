#include "suite.h"

int main(void)
{
    return run_library_tests() + run_ring_tests() + run_negotiation_tests() + run_recorder_tests() +
               run_tick_tests() + run_screen_tests() !=
           0;
}
