#pragma once

#include <octobb/types.h>

#include <memory>
#include <vector>

namespace octobb {

struct MeshData;

/// The most triangles in one mesh.
constexpr std::size_t kMaxTriangles = 100'000'000;
/// The largest coordinate of a vertex, point or position. Products of several still fit a double.
constexpr double kMaxCoordinate = 1e30;

/// How the OBB tree is built. Every setting gives the same answers; the default is the fastest.
enum class TreeSplit {
  kDynamic,  ///< The paper's six rules, repaired for slivers and applied until a node is full.
  kPaper,    ///< The six rules to the letter: centroid keys, applied once to the node's box.
  kBinary,   ///< The conventional tree that the paper compares with: the longest axis, in two.
};

/// What a mesh turned out to be.
struct MeshReport {
  bool closed = false;           ///< It bounds a solid, judged by position: cracks and soups count.
  bool insideOut = false;        ///< It is closed, and its triangles face inwards.
  std::size_t shells = 0;        ///< Connected pieces of surface; a cavity is one.
  std::size_t openEdges = 0;     ///< Edges on the rim of a hole or a sheet.
  std::size_t crackedEdges = 0;  ///< Edges along T-junctions and hairline cracks, which do no harm.
  std::size_t degenerateTriangles = 0;  ///< Those without area.
  std::size_t reversedTriangles = 0;    ///< Those of a closed mesh that face inwards.
};

/// A triangle mesh with its OBB tree. Immutable, cheap to copy, safe to share between threads.
class Mesh {
 public:
  /// Throws std::invalid_argument that names the bad vertex or triangle.
  Mesh(std::vector<Vec3> vertices, std::vector<Triangle> triangles,
       TreeSplit split = TreeSplit::kDynamic);

  const std::vector<Vec3>& vertices() const;
  const std::vector<Triangle>& triangles() const;
  /// The box around the triangles, in the mesh's frame.
  const Box& bounds() const;
  /// Worked out on first use.
  const MeshReport& report() const;

  /// For the library's own use. Copies of a mesh share it.
  const MeshData& data() const { return *data_; }

 private:
  std::shared_ptr<const MeshData> data_;
};

}  // namespace octobb
