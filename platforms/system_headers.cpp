// The public headers compile after the system's, whose macros they leave as they were.
#ifdef _WIN32
#include <windows.h>
#else
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

#include <carom/carom.h>

#include <carom/carom.hpp>
#include <carom/files.hpp>
#include <carom/level.hpp>
#include <carom/picture.hpp>
#include <carom/scene.hpp>

#if !defined(_WIN32) && !(defined(None) && defined(TileShape))
#error "a macro of X11 is gone"
#endif
