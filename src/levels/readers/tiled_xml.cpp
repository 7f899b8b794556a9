// `tree_of_tiled_xml`, which sources.hpp declares.
#include <fmt/core.h>

#include <pugixml.hpp>

#include "json/syntax_errors.hpp"
#include "levels/readers/sources.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

using Element = pugi::xml_node;

/// Of lists and objects in the tree. A group takes two.
constexpr std::size_t deepest_tree = 128;

class Translator {
 public:
  Translator(std::string_view text, io::Tree& tree) : text_(text), tree_(tree) {}

  void root(Element element) {
    open(Kind::Object, "");
    text("type", element.name());
    if (is(element, "tileset")) {
      tileset_fields(element);
    } else if (is(element, "map")) {
      common_fields(element);
      each("tilesets", element, "tileset", &Translator::tileset_fields);
      layers(element);
    } else if (is(element, "template")) {
      one("tileset", element.child("tileset"), &Translator::tileset_fields);
      one("object", element.child("object"), &Translator::object_fields);
    } else if (is(element, "objecttypes")) {
      each("objecttypes", element, "objecttype", &Translator::object_type_fields);
    } else {
      refuse(element,
             fmt::format("the outermost element is {}, so this is not a file of Tiled", io::in_quotes(element.name())));
    }
    named_files(element);
    close();
  }

 private:
  using Fields = void (Translator::*)(Element);

  static bool is(Element element, std::string_view name) { return element.name() == name; }

  [[noreturn]] void refuse(Element element, const std::string& cause) const {
    io::refuse_at(text_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug(), 0)), cause);
  }

  io::Tree::Slice store(std::string_view characters) {
    const auto begin = static_cast<u32>(tree_.characters.size());
    tree_.characters += characters;
    return {begin, static_cast<u32>(characters.size())};
  }

  void open(Kind kind, std::string_view key) {
    if (++depth_ > deepest_tree) throw Error("its groups or properties are nested too deeply");
    current_ = tree_.add(current_, kind, store(key));
  }

  void close() {
    --depth_;
    tree_.nodes[current_].end = static_cast<u32>(tree_.nodes.size());
    current_ = tree_.nodes[current_].parent;
  }

  void text(std::string_view key, std::string_view value) {
    open(Kind::Text, key);
    tree_.nodes.back().text = store(value);
    close();
  }

  /// Comments and CDATA can cut an element's text into several nodes.
  void content(std::string_view key, Element element) {
    text(key, "");
    for (const Element part : element.children()) tree_.nodes.back().text.size += store(part.value()).size;
  }

  void one(std::string_view key, Element element, Fields fields) {
    if (!element) return;
    open(Kind::Object, key);
    (this->*fields)(element);
    close();
  }

  void each(std::string_view key, Element parent, const char* name, Fields fields) {
    if (!parent.child(name)) return;
    open(Kind::List, key);
    for (const Element element : parent.children(name)) one("", element, fields);
    close();
  }

  void attributes(Element element) {
    for (const pugi::xml_attribute attribute : element.attributes()) text(attribute.name(), attribute.value());
  }

  void common_fields(Element element) {
    attributes(element);
    each("properties", element.child("properties"), "property", &Translator::property_fields);
  }

  void object_type_fields(Element element) {
    attributes(element);
    each("members", element, "property", &Translator::property_fields);
  }

  /// Of a property, or of an item of a list. The members of a class are a list of properties under "members".
  void property_fields(Element element) {
    attributes(element);
    if (element.attribute("value")) return;
    if (const pugi::xml_attribute value = element.attribute("default")) return text("value", value.value());
    if (element.child("properties"))
      return each("members", element.child("properties"), "property", &Translator::property_fields);
    if (element.child("item")) return each("value", element, "item", &Translator::property_fields);
    content("value", element);
  }

  /// Most elements are not translated, and any can name a file. So all that do are also put in one list.
  void named_files(Element root) {
    open(Kind::List, "files");
    root.find_node([&](Element element) {
      const bool is_property = (is(element, "property") || is(element, "item")) &&
                               std::string_view(element.attribute("type").value()) == "file";
      if (is_property) one("", element, &Translator::property_fields);
      if (is(element, "export")) one("export", element, &Translator::attributes);
      return false;
    });
    close();
  }

  void image_fields(Element owner) {
    const Element image = owner.child("image");
    if (!image) return;
    text("image", image.attribute("source").value());
    if (const pugi::xml_attribute width = image.attribute("width")) text("imagewidth", width.value());
    if (const pugi::xml_attribute height = image.attribute("height")) text("imageheight", height.value());
  }

  void tileset_fields(Element element) {
    common_fields(element);
    image_fields(element);
    one("tileoffset", element.child("tileoffset"), &Translator::attributes);
    one("grid", element.child("grid"), &Translator::attributes);
    each("tiles", element, "tile", &Translator::tile_fields);
  }

  void tile_fields(Element element) {
    common_fields(element);
    image_fields(element);
    one("objectgroup", element.child("objectgroup"), &Translator::layer_fields);
  }

  void layers(Element parent) {
    open(Kind::List, "layers");
    for (const Element child : parent.children()) {
      if (is(child, "layer") || is(child, "objectgroup") || is(child, "imagelayer") || is(child, "group")) {
        one("", child, &Translator::layer_fields);
      }
    }
    close();
  }

  void layer_fields(Element element) {
    text("type", is(element, "layer") ? "tilelayer" : element.name());
    common_fields(element);
    image_fields(element);
    if (is(element, "group")) layers(element);
    each("objects", element, "object", &Translator::object_fields);
    if (const Element data = element.child("data")) {
      attributes(data);
      each("chunks", data, "chunk", &Translator::chunk_fields);
      if (!data.child("chunk")) cells(data);
    }
  }

  void chunk_fields(Element element) {
    attributes(element);
    cells(element);
  }

  void cells(Element element) {
    if (!element.child("tile")) return content("data", element);
    std::string numbers;
    for (const Element tile : element.children("tile")) (numbers += tile.attribute("gid").as_string("0")) += ',';
    text("data", numbers);
  }

  void object_fields(Element element) {
    common_fields(element);
    for (const Element child : element.children()) {
      if (is(child, "ellipse") || is(child, "capsule") || is(child, "point")) {
        text(child.name(), "true");
      } else if (is(child, "polygon") || is(child, "polyline")) {
        points(child);
      } else if (is(child, "text")) {
        open(Kind::Object, "text");
        content("text", child);
        close();
      } else if (child.type() == pugi::node_element && !is(child, "properties") && !is(child, "image")) {
        // A shape from a later Tiled would otherwise pass for a rectangle.
        refuse(child, fmt::format("an object has the unknown shape {}", io::in_quotes(child.name())));
      }
    }
  }

  void points(Element element) {
    open(Kind::List, element.name());
    for (std::string_view rest = trimmed(element.attribute("points").value()); !rest.empty();) {
      const std::size_t comma = rest.find(',');
      if (comma == std::string_view::npos) refuse(element, "points are written as x,y with spaces between them");
      open(Kind::Object, "");
      text("x", rest.substr(0, comma));
      rest = trimmed(rest.substr(comma + 1));
      const std::string_view y = rest.substr(0, rest.find(' '));
      text("y", y);
      close();
      rest = trimmed(rest.substr(y.size()));
    }
    close();
  }

  std::string_view text_;
  io::Tree& tree_;
  u32 current_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

io::Tree tree_of_tiled_xml(std::string_view text) {
  // The parser takes about 64 bytes for each, however short it is.
  constexpr std::ptrdiff_t most_markup = 1 << 24;
  if (std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; }) > most_markup)
    throw Error(fmt::format("has more than the limit of {} tags and attributes", most_markup));
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    io::refuse_at(text, std::min(static_cast<std::size_t>(result.offset), text.size() - 1),
                  std::string("the XML is damaged or cut short: ") + result.description());
  }
  io::Tree tree;
  Translator(text, tree).root(document.document_element());
  return tree;
}

}  // namespace carom::levels
