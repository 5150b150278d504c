#include <__verbose_abort>
#include <cstdlib>

// libc++'s own handler prints first, and would bring all of printf into the module.
// NOLINTNEXTLINE(cert-dcl50-cpp,cert-dcl58-cpp): the library's documented way to replace it
void std::__libcpp_verbose_abort(const char*, ...) { std::abort(); }
