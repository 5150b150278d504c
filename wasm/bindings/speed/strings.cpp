// Emscripten's own std::string is compiled for size, and copies a byte at a time. This one takes its place.

#include <string>

template class std::basic_string<char>;
