#include "io/assimp/dae_checks.h"

#include <charconv>
#include <map>
#include <vector>

#include "io/contents.h"

namespace octobb::io {
namespace {

// The ids of the nodes that each node, or one inside it, instances.
using NodeLinks = std::multimap<std::string_view, std::string_view>;

std::string_view attributeOf(std::string_view tag, std::string_view nameAndEquals) {
  const std::size_t at = tag.find(nameAndEquals);
  if (at == std::string_view::npos || at + nameAndEquals.size() >= tag.size()) return {};
  const std::string_view quoted = tag.substr(at + nameAndEquals.size());
  const std::string_view value = quoted.substr(1, quoted.find(quoted[0], 1) - 1);
  return value.substr(value.substr(0, 1) == "#" ? 1 : 0);
}

// Assimp reserves memory for as many items as a tag claims, before it reads any.
void refuseImpossibleCount(std::string_view tag, std::size_t fileSize) {
  const std::string_view text = attributeOf(tag, " count=");
  std::size_t count = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), count);
  if (count > fileSize || parsed.ec == std::errc::result_out_of_range) {
    throw Fault("it is truncated or broken: an element counts more items than the file has bytes");
  }
}

void followLinks(const NodeLinks& links, std::string_view id, int depth, Contents& counter) {
  counter.countNode(depth);
  const auto [first, last] = links.equal_range(id);
  for (auto link = first; link != last; ++link)
    followLinks(links, link->second, depth + 1, counter);
}

}  // namespace

void checkDae(std::string_view xml) {
  NodeLinks links;
  std::vector<std::string_view> openNodes;
  std::vector<std::string_view> instanced;
  for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at + 1)) {
    const std::string_view element = xml.substr(at + 1, xml.find('<', at + 1) - at - 1);
    const std::string_view tag = element.substr(0, element.find('>'));
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n"));
    if (name == "p" &&
        element.find_first_not_of("0123456789- \t\r\n", tag.size() + 1) != std::string_view::npos) {
      throw Fault("a <p> element holds something other than indices");
    }
    refuseImpossibleCount(tag, xml.size());
    if (name == "node" && tag.back() != '/') openNodes.push_back(attributeOf(tag, " id="));
    if (name == "/node" && !openNodes.empty()) openNodes.pop_back();
    if (openNodes.size() > kMaxNesting) throw Fault("its nodes nest over 256 deep");
    if (name != "instance_node") continue;
    instanced.push_back(attributeOf(tag, "url="));
    for (const std::string_view id : openNodes) {
      if (!id.empty()) links.emplace(id, instanced.back());
    }
  }
  Contents counter;
  for (const std::string_view id : instanced) followLinks(links, id, 0, counter);
}

}  // namespace octobb::io
