#pragma once

namespace bnv {

// Prints that memory ran out, and ends the program with the status of input that is too large.
[[noreturn]] void exit_for_lack_of_memory();

// GMP and FLINT abort when an allocation fails, and an exception cannot pass through them.
void exit_cleanly_when_memory_runs_out();

}  // namespace bnv
