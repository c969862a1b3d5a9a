#include "viewer/window/renderer.h"

#include <GL/glcorearb.h>

#include <stdexcept>

#include "viewer/surface.h"

namespace octobb::viewer {
namespace {

constexpr double kDraftTriangles = 110'000;

// `extra` is a surface's normal, or a mark's colour.
constexpr const char* kVertexShader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 extraIn;
uniform mat4 toClip;
out vec3 extra;
void main() {
  extra = extraIn;
  gl_Position = toClip * vec4(position, 1);
})";

// Directions are in the mesh's own frame. The light is that of the pictures, without shadows.
constexpr const char* kSurfaceShader = R"(#version 330 core
in vec3 extra;
uniform vec3 light, toEye;
uniform vec4 colour;
out vec4 pixel;
void main() {
  vec3 normal = normalize(extra) * (gl_FrontFacing ? 1.0 : -1.0);
  float diffuse = 0.16 + 0.2 * abs(dot(normal, toEye)) + 0.75 * max(0.0, dot(normal, light));
  float glint = pow(max(0.0, dot(normal, normalize(light + toEye))), 32.0);
  pixel = vec4(sqrt(colour.rgb * colour.rgb * diffuse + 0.1 * glint), colour.a);
})";

constexpr const char* kMarkShader = R"(#version 330 core
in vec3 extra;
out vec4 pixel;
void main() { pixel = vec4(extra, 1); })";

GLuint linkProgram(const char* fragmentShader) {
  const GLuint program = glCreateProgram();
  for (const GLenum kind : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, kind == GL_VERTEX_SHADER ? &kVertexShader : &fragmentShader, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error("the graphics driver refuses the viewer's shaders");
  return program;
}

// Leaves it bound, with a new buffer of Surface::Vertex.
GLuint makeVertexArray(GLuint& buffer) {
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  for (GLuint i = 0; i < 2; ++i) {
    glEnableVertexAttribArray(i);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(i * sizeof(Eigen::Vector3f));
    glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Surface::Vertex), offset);
  }
  return array;
}

template <class Value>
void fillBuffer(GLenum target, const std::vector<Value>& values, GLenum usage) {
  glBufferData(target, GLsizeiptr(values.size() * sizeof(Value)), values.data(), usage);
}

void setPlacement(GLuint program, const Eigen::Matrix4d& projection, const Pose& pose) {
  Eigen::Matrix4d model = Eigen::Matrix4d::Identity();
  model.topRows<3>() << pose.rotation, pose.position;
  const Eigen::Matrix4f toClip = (projection * model).cast<float>();
  glUniformMatrix4fv(glGetUniformLocation(program, "toClip"), 1, GL_FALSE, toClip.data());
}

void setDirection(GLuint program, const char* name, const Vec3& direction) {
  const Eigen::Vector3f value = direction.cast<float>();
  glUniform3fv(glGetUniformLocation(program, name), 1, value.data());
}

}  // namespace

Renderer::Renderer()
    : surfaceProgram_(linkProgram(kSurfaceShader)), markProgram_(linkProgram(kMarkShader)) {
  markArray_ = makeVertexArray(markBuffer_);
}

const Renderer::Upload& Renderer::upload(const Mesh& mesh, double share) {
  auto& uploads = share < 1 ? drafts_ : whole_;
  if (const auto known = uploads.find(&mesh.data()); known != uploads.end()) return known->second;
  const Surface surface = share < 1 ? Surface(mesh).coarsened(share) : Surface(mesh);
  GLuint buffer = 0;
  const GLuint array = makeVertexArray(buffer);
  fillBuffer(GL_ARRAY_BUFFER, surface.vertices, GL_STATIC_DRAW);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
  fillBuffer(GL_ELEMENT_ARRAY_BUFFER, surface.triangles, GL_STATIC_DRAW);
  const Upload added{mesh, surface.origin, array, int(3 * surface.triangles.size())};
  return uploads.emplace(&mesh.data(), added).first->second;
}

bool Renderer::draw(const Drawing& drawing, const Camera& camera, bool draft) {
  double triangles = 0;
  for (const Item& item : drawing.items) triangles += double(item.mesh.triangles().size());
  const double share = draft && triangles > 2 * kDraftTriangles ? kDraftTriangles / triangles : 1;
  glDepthMask(GL_TRUE);
  glClearColor(kPaper[0], kPaper[1], kPaper[2], 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  drawItems(drawing, camera, false, share);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  drawItems(drawing, camera, true, share);
  drawMarks(drawing, camera);
  return share < 1;
}

void Renderer::drawItems(const Drawing& drawing, const Camera& camera, bool seeThrough,
                         double share) {
  glUseProgram(surfaceProgram_);
  const Eigen::Matrix4d projection = camera.projection();
  const Vec3 light = camera.light();
  const Vec3 toEye = camera.axes().col(2);
  for (const Item& item : drawing.items) {
    if (item.seeThrough != seeThrough) continue;
    const Upload& surface = upload(item.mesh, share);
    const Mat3& rotation = item.pose.rotation;
    setPlacement(surfaceProgram_, projection, {rotation, item.pose * surface.origin});
    setDirection(surfaceProgram_, "light", rotation.transpose() * light);
    setDirection(surfaceProgram_, "toEye", rotation.transpose() * toEye);
    glUniform4f(glGetUniformLocation(surfaceProgram_, "colour"), item.colour[0], item.colour[1],
                item.colour[2], seeThrough ? 0.22F : 1);
    glBindVertexArray(surface.vertexArray);
    glDrawElements(GL_TRIANGLES, surface.indexCount, GL_UNSIGNED_INT, nullptr);
  }
}

void Renderer::drawMarks(const Drawing& drawing, const Camera& camera) {
  const Vec3 eye = camera.eye();
  std::vector<Surface::Vertex> vertices;
  const auto add = [&](const Vec3& point, const Colour& colour) {
    vertices.push_back({(point - eye).cast<float>(), colour});
  };
  for (const Line& line : drawing.lines) {
    add(line.from, line.colour);
    add(line.to, line.colour);
  }
  for (const Dot& dot : drawing.dots) add(dot.position, dot.colour);
  glUseProgram(markProgram_);
  setPlacement(markProgram_, camera.projection(), {Mat3::Identity(), eye});
  glBindVertexArray(markArray_);
  glBindBuffer(GL_ARRAY_BUFFER, markBuffer_);
  fillBuffer(GL_ARRAY_BUFFER, vertices, GL_STREAM_DRAW);
  const auto lineEnds = GLsizei(2 * drawing.lines.size());
  glDrawArrays(GL_LINES, 0, lineEnds);
  glDisable(GL_DEPTH_TEST);
  glPointSize(drawing.dots.size() > 50 ? 4 : 8);
  glDrawArrays(GL_POINTS, lineEnds, GLsizei(drawing.dots.size()));
}

}  // namespace octobb::viewer
