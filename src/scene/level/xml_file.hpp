// An XML document whose errors name their line.
#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>

#include "scene/failure.hpp"

namespace muster {

class XmlFile {
public:
    /// Refuses a document whose outermost element is not `root_name`.
    XmlFile(std::string text, const char* root_name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// Runs `work`, and puts the line of `node` before the message of any failure.
    template <class Work>
    auto at(pugi::xml_node node, const Work& work) const {
        try {
            return work();
        } catch (const Failure& failure) {
            refuse(failure.code, "line {}: {}", line_at(node.offset_debug()), failure.what());
        }
    }

private:
    [[nodiscard]] std::ptrdiff_t line_at(std::ptrdiff_t offset) const;

    std::string text_;
    pugi::xml_document document_;
};

/// An attribute that has to be there, and to be a whole number that 32 bits can hold.
std::int64_t whole_attribute(pugi::xml_node node, const char* name);

}  // namespace muster
