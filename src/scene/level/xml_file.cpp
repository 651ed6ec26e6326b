#include "scene/level/xml_file.hpp"

#include <algorithm>

#include "muster/level_file.hpp"
#include "scene/files/input_file.hpp"

namespace muster {

XmlFile::XmlFile(std::string text, const char* root_name) : text_(std::move(text)) {
    const std::size_t items =
        std::ranges::count_if(text_, [](char c) { return c == '<' || c == '='; });
    if (items > limits::xml_items) {
        refuse(ErrorCode::limit_exceeded,
               "the file has more tags and attributes than the limit of {}", limits::xml_items);
    }
    if (const auto parsed = document_.load_buffer(text_.data(), text_.size()); !parsed) {
        if (parsed.status == pugi::status_out_of_memory) {
            throw std::bad_alloc();
        }
        refuse("line {}: the file is truncated or is not XML: {}", line_at(parsed.offset),
               parsed.description());
    }
    if (std::string_view(root().name()) != root_name) {
        refuse("the outermost element must be '{}', but is {}", root_name, quote(root().name()));
    }
}

std::ptrdiff_t XmlFile::line_at(std::ptrdiff_t offset) const {
    return 1 + std::ranges::count(std::string_view(text_).substr(0, offset), '\n');
}

std::int64_t whole_attribute(pugi::xml_node node, const char* name) {
    const std::string_view text = node.attribute(name).value();
    const auto value = parse_number<std::int64_t>(trimmed(text));
    if (!value || *value < INT32_MIN || *value > UINT32_MAX) {
        refuse("the {} of <{}> must be a whole number within 32 bits, but is {}", name, node.name(),
               quote(text));
    }
    return *value;
}

}  // namespace muster
