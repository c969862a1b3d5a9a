// What contact needs to know of a mesh beyond its triangles: how they join, and which vertices and
// edges stand out. Cracks and T-junctions need no mending: an open edge is a knife edge.
#pragma once

#include <octobb/mesh.h>

#include <cstdint>
#include <limits>
#include <vector>

#include "geometry/triangle.h"
#include "query/mesh/lazy.h"
#include "simd/contact_layout.h"

namespace octobb::contact {

using geometry::Corners;
using Vec3f = Eigen::Vector3f;

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

/// How far a feature's neighbours may stand out before it no longer leads. Across a gap the cone
/// of its normals is wider, since the bodies may turn before they meet.
struct Leeway {
  double sine;        // always allowed
  double height = 0;  // a short spoke may rise by this much more
  double mostSine = 1;

  bool admits(const simd::Spoke& spoke, const Vec3f& direction) const {
    const double rise = Vec3f(spoke.direction).dot(direction);
    return rise <= std::min(mostSine, sine + height * spoke.inverseLength);
  }
};

struct Surface {
  struct Vertex {
    Vec3 position;
    Vec3f outward = Vec3f::Zero();
    simd::Range spokes;          // in tree.spokes, convex edges first
    simd::Range sharpFaces;      // the faces on its sharp edges
    std::uint32_t face = kNone;  // one that meets here; for a tip, the one whose leaf owns it
    float notch = 0;             // the sine of its most concave edge
    bool isTip = false;          // it can be the first thing to touch a face
    bool isStraight = false;     // a convex edge runs straight through it
  };

  /// A convex or open edge.
  struct Edge {
    std::uint32_t vertex[2];
    std::uint32_t face[2];  // the second is kNone if it is open
    Vec3f outward;
    simd::Spoke wing[2];
  };

  struct Face {
    Vec3 normal = Vec3::Zero();  // zero if the triangle is too thin to be used
    Triangle vertex{};
    float turn[3];  // the angle to the next face across each edge, positive where convex
  };

  /// `twoSided` gives each triangle a second face, and the mesh no inside.
  Surface(const MeshData& mesh, bool twoSided);

  Corners corners(std::uint32_t face) const {
    const Triangle& t = faces[face].vertex;
    return {vertices[t[0]].position, vertices[t[1]].position, vertices[t[2]].position};
  }

  /// The normal on one side of an edge. Beyond an open edge lies the back of its face.
  Vec3 normalBeside(const Edge& edge, int side) const {
    return edge.face[side] != kNone ? faces[edge.face[side]].normal
                                    : Vec3(-faces[edge.face[0]].normal);
  }

  /// The caller's index of a face's triangle.
  std::uint32_t triangleOf(std::uint32_t face) const {
    return face < triangleCount ? face : face - triangleCount;
  }

  /// Whether the feature stands out furthest along the direction, give or take the leeway.
  bool leads(const Vertex& vertex, const Vec3& direction, const Leeway& leeway) const;
  /// Whether the vertex could skim a face in that direction. Either side of a sheet can.
  bool grazes(const Vertex& vertex, const Vec3& direction, const Leeway& leeway) const;
  static bool leads(const Edge& edge, const Vec3& direction, const Leeway& leeway) {
    const Vec3f d = direction.cast<float>();
    return edge.outward.dot(d) > 0 && leeway.admits(edge.wing[0], d) &&
           leeway.admits(edge.wing[1], d);
  }

  std::uint64_t serial;  // no two surfaces have the same
  bool isSolid;
  double wall = 0;  // the mean thickness of the solid; zero for a sheet
  std::uint32_t triangleCount;
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  std::vector<Face> faces;  // by triangle; the backs of a sheet follow
  std::vector<std::uint32_t> sharpFaces;
  std::vector<std::uint32_t> whiskerFaces;  // spread evenly by area

  Vec3 origin;  // of the floats in `tree`
  simd::FeatureTree tree;
  Vec3 centre;   // of the root box,
  Mat3 axes;     // its axes, as columns,
  double size;   // its half diagonal
  double girth;  // and its middle half side

  query::Lazy<Surface> hollow;
};

/// A mesh with the surface that it shows to other bodies: solid if it is closed, else two-sided.
/// Both are made on first use, and last as long as the mesh.
struct MeshSurface {
  explicit MeshSurface(const Mesh& source);

  /// The same mesh with two-sided walls, as a room is to a body inside it.
  MeshSurface hollow() const;

  const Mesh* mesh;
  const Surface* surface;
};

/// Fills in `tree` and what is measured from it. The faces, edges and vertices must be complete.
/// `patchOf` is the same for triangles that join smoothly.
void buildFeatureTree(const MeshData& mesh, const std::vector<std::uint32_t>& patchOf,
                      Surface& surface);

}  // namespace octobb::contact
