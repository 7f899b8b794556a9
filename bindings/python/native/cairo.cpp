// Stands in for the functions of Cairo that carom::render calls, and opens the library when the first of them is.
// So the module imports without it.
#include <cairo.h>
#include <dlfcn.h>

#include "carom/types.hpp"

namespace {

void* find_in_cairo(const char* name) {
  static void* const library = dlopen("libcairo.so.2", RTLD_NOW | RTLD_LOCAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    throw carom::Error("format", "a PNG or pixels need Cairo, which Debian has as libcairo2. An SVG does not");
  }
  return function;
}

}  // namespace

// The compiler holds each signature to that in cairo.h.
#define CAROM_FORWARD(result, name, parameters, ...)                                        \
  result name parameters {                                                                  \
    static const auto function = reinterpret_cast<decltype(&(name))>(find_in_cairo(#name)); \
    return function(__VA_ARGS__);                                                           \
  }

// clang-format off
CAROM_FORWARD(cairo_surface_t*, cairo_image_surface_create, (cairo_format_t format, int w, int h), format, w, h)
CAROM_FORWARD(unsigned char*, cairo_image_surface_get_data, (cairo_surface_t* surface), surface)
CAROM_FORWARD(int, cairo_image_surface_get_stride, (cairo_surface_t* surface), surface)
CAROM_FORWARD(void, cairo_surface_destroy, (cairo_surface_t* surface), surface)
CAROM_FORWARD(void, cairo_surface_flush, (cairo_surface_t* surface), surface)
CAROM_FORWARD(cairo_status_t, cairo_surface_write_to_png_stream,
              (cairo_surface_t* surface, cairo_write_func_t write, void* context), surface, write, context)
CAROM_FORWARD(const char*, cairo_status_to_string, (cairo_status_t status), status)
CAROM_FORWARD(cairo_t*, cairo_create, (cairo_surface_t* surface), surface)
CAROM_FORWARD(void, cairo_destroy, (cairo_t* pen), pen)
CAROM_FORWARD(cairo_status_t, cairo_status, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_paint, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_fill, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_stroke_preserve, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_new_path, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_new_sub_path, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_close_path, (cairo_t* pen), pen)
CAROM_FORWARD(void, cairo_move_to, (cairo_t* pen, double x, double y), pen, x, y)
CAROM_FORWARD(void, cairo_line_to, (cairo_t* pen, double x, double y), pen, x, y)
CAROM_FORWARD(void, cairo_arc, (cairo_t* pen, double x, double y, double r, double a, double b), pen, x, y, r, a, b)
CAROM_FORWARD(void, cairo_set_source_rgba, (cairo_t* pen, double r, double g, double b, double a), pen, r, g, b, a)
CAROM_FORWARD(void, cairo_set_dash, (cairo_t* pen, const double* dashes, int count, double offset),
              pen, dashes, count, offset)
CAROM_FORWARD(void, cairo_set_line_cap, (cairo_t* pen, cairo_line_cap_t cap), pen, cap)
CAROM_FORWARD(void, cairo_set_line_join, (cairo_t* pen, cairo_line_join_t join), pen, join)
CAROM_FORWARD(void, cairo_set_line_width, (cairo_t* pen, double width), pen, width)
CAROM_FORWARD(void, cairo_select_font_face,
              (cairo_t* pen, const char* family, cairo_font_slant_t slant, cairo_font_weight_t weight),
              pen, family, slant, weight)
CAROM_FORWARD(void, cairo_set_font_size, (cairo_t* pen, double size), pen, size)
CAROM_FORWARD(void, cairo_text_extents, (cairo_t* pen, const char* text, cairo_text_extents_t* extents),
              pen, text, extents)
CAROM_FORWARD(void, cairo_text_path, (cairo_t* pen, const char* text), pen, text)
// clang-format on
