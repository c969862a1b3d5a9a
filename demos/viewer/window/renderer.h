#pragma once

#include <map>

#include "viewer/camera.h"

namespace octobb::viewer {

/// Draws with OpenGL 3.3. What it puts on the graphics card lasts as long as the context does.
class Renderer {
 public:
  Renderer();
  void draw(const Drawing& drawing, const Camera& camera);

 private:
  struct Upload {
    Mesh mesh;  // keeps the key alive
    Vec3 origin;
    unsigned vertexArray;
  };
  const Upload& upload(const Mesh& mesh);
  void drawItems(const Drawing& drawing, const Camera& camera, bool seeThrough);
  void drawMarks(const Drawing& drawing, const Camera& camera);

  unsigned surfaceProgram_, markProgram_;
  unsigned markArray_, markBuffer_ = 0;
  std::map<const MeshData*, Upload> uploads_;
};

}  // namespace octobb::viewer
