#pragma once

#include <map>

#include "viewer/camera.h"

namespace octobb::viewer {

/// Draws with OpenGL 3.3. What it puts on the graphics card lasts as long as the context does.
class Renderer {
 public:
  Renderer();
  /// A draft has fewer triangles. Returns false if it drew them all even so.
  bool draw(const Drawing& drawing, const Camera& camera, bool draft);

 private:
  struct Upload {
    Mesh mesh;  // keeps the key alive
    Vec3 origin;
    unsigned vertexArray;
    int indexCount;
  };
  const Upload& upload(const Mesh& mesh, double share);
  void drawItems(const Drawing& drawing, const Camera& camera, bool seeThrough, double share);
  void drawMarks(const Drawing& drawing, const Camera& camera);

  unsigned surfaceProgram_, markProgram_;
  unsigned markArray_, markBuffer_ = 0;
  std::map<const MeshData*, Upload> whole_, drafts_;
};

}  // namespace octobb::viewer
