#include "io/step/module.h"

#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Interface_Check.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Poly_Triangulation.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDF_Tool.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <algorithm>
#include <map>
#include <sstream>

namespace octobb::io {
namespace {

constexpr double kMillimetre = 1e-3;  // the unit that Open CASCADE converts to
// Bounds on the tessellation error, in diagonals of a part: about 100 and 1,400 facets to a circle.
constexpr double kCoarsest = 2e-4;
constexpr double kFinest = 1e-6;
constexpr double kFacetAngle = 0.5;  // radians; keeps the smallest holes round

// Open CASCADE prints to standard output, where it would spoil a program's own.
class Silence {
 public:
  Silence() { printers_.Append(Message::DefaultMessenger()->ChangePrinters()); }
  ~Silence() { Message::DefaultMessenger()->ChangePrinters().Append(printers_); }

 private:
  Message_SequenceOfPrinters printers_;
};

std::string nameOf(const TDF_Label& label) {
  Handle(TDataStd_Name) name;
  if (!label.FindAttribute(TDataStd_Name::GetID(), name)) return {};
  return TCollection_AsciiString(name->Get()).ToCString();
}

Eigen::Affine3d toAffine(const TopLoc_Location& location) {
  Eigen::Affine3d result = Eigen::Affine3d::Identity();
  for (int i = 0; i < 12; ++i) {
    result(i / 4, i % 4) = location.Transformation().Value(i / 4 + 1, i % 4 + 1);
  }
  return result;
}

bool addFace(const TopoDS_Face& face, Shape& shape) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) mesh = BRep_Tool::Triangulation(face, location);
  if (mesh.IsNull()) return false;
  const auto before = std::uint32_t(shape.vertices.size()) - 1;  // it counts from one
  for (int i = 1; i <= mesh->NbNodes(); ++i) {
    const gp_Pnt point = mesh->Node(i).Transformed(location);
    shape.vertices.emplace_back(point.X(), point.Y(), point.Z());
  }
  for (int i = 1; i <= mesh->NbTriangles(); ++i) {
    const Poly_Triangle& t = mesh->Triangle(i);
    shape.triangles.push_back({before + t(1), before + t(2), before + t(3)});
    if (face.Orientation() == TopAbs_REVERSED) {
      std::swap(shape.triangles.back()[1], shape.triangles.back()[2]);
    }
  }
  return true;
}

// Each solid of a product with several is a part. Loose faces stay with the solids as one part.
std::vector<TopoDS_Shape> bodiesOf(const TopoDS_Shape& product) {
  std::vector<TopoDS_Shape> bodies;
  for (TopExp_Explorer solid(product, TopAbs_SOLID); solid.More(); solid.Next()) {
    bodies.push_back(solid.Current());
  }
  if (TopExp_Explorer(product, TopAbs_FACE, TopAbs_SOLID).More()) return {product};
  return bodies;
}

class StepWalk {
 public:
  StepWalk(Contents& contents, double error) : contents_(contents), error_(error) {}

  void visit(const TDF_Label& label, const Eigen::Affine3d& transform, int depth) {
    contents_.countNode(depth);
    TDF_Label product;
    TDF_LabelSequence components;
    if (XCAFDoc_ShapeTool::GetReferredShape(label, product)) {
      visit(product, transform * toAffine(XCAFDoc_ShapeTool::GetLocation(label)), depth + 1);
    } else if (XCAFDoc_ShapeTool::GetComponents(label, components)) {
      for (const TDF_Label& component : components) visit(component, transform, depth + 1);
    } else {
      for (const std::size_t shape : shapesOf(label)) {
        contents_.instances.push_back({nameOf(label), shape, transform});
      }
    }
  }

 private:
  const std::vector<std::size_t>& shapesOf(const TDF_Label& product) {
    TCollection_AsciiString key;
    TDF_Tool::Entry(product, key);
    const auto [entry, added] = shapes_.try_emplace(key.ToCString());
    if (!added) return entry->second;
    for (const TopoDS_Shape& body : bodiesOf(XCAFDoc_ShapeTool::GetShape(product))) {
      entry->second.push_back(contents_.shapes.size());
      contents_.shapes.push_back(tessellate(body, nameOf(product)));
    }
    return entry->second;
  }

  Shape tessellate(const TopoDS_Shape& body, const std::string& name) {
    Bnd_Box box;
    BRepBndLib::Add(body, box);
    if (box.IsVoid() || box.IsOpen()) throw Fault("part \"" + name + "\" has an unbounded face");
    const double diagonal = std::sqrt(box.SquareExtent());
    Shape shape;
    shape.tessellationError = std::clamp(error_ > 0 ? error_ / kMillimetre : diagonal,
                                         kFinest * diagonal, kCoarsest * diagonal);
    const BRepMesh_IncrementalMesh mesher(body, shape.tessellationError, false, kFacetAngle, true);
    int lost = 0;
    for (TopExp_Explorer face(body, TopAbs_FACE); face.More(); face.Next()) {
      if (!addFace(TopoDS::Face(face.Current()), shape)) ++lost;
    }
    if (lost > 0) {
      contents_.warnings.push_back("part \"" + name + "\" lacks " + std::to_string(lost) +
                                   " faces that could not be cut into triangles");
    }
    return shape;
  }

  Contents& contents_;
  double error_;
  std::map<std::string, std::vector<std::size_t>> shapes_;
};

// Open CASCADE reads on past a broken entity, and leaves out what depends on it.
void refuseLostEntities(const Interface_Check& wholeFile) {
  if (wholeFile.HasFailed()) throw Fault(std::string("it is inconsistent: ") + wholeFile.CFail(1));
}

void readDocument(const char* file, std::string_view text, double error, Contents& contents) {
  STEPCAFControl_Reader reader;
  reader.SetColorMode(false);
  reader.SetLayerMode(false);
  reader.SetPropsMode(false);
  reader.SetGDTMode(false);
  std::istringstream stream{std::string(text)};
  if (reader.ChangeReader().ReadStream(file, stream) != IFSelect_RetDone) {
    throw Fault("it is broken, or not STEP");
  }
  refuseLostEntities(*reader.Reader().Model()->GlobalCheck());
  Handle(TDocStd_Document) document = new TDocStd_Document("BinXCAF");
  if (!reader.Transfer(document)) throw Fault("it holds no shape that can be read");
  TDF_LabelSequence roots;
  XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetFreeShapes(roots);
  contents.unit = kMillimetre;
  StepWalk walk(contents, error);
  for (const TDF_Label& root : roots) walk.visit(root, Eigen::Affine3d::Identity(), 0);
}

}  // namespace
}  // namespace octobb::io

void octobbReadStep(const char* file, std::string_view text, double tessellationError,
                    octobb::io::Contents& contents) {
  const octobb::io::Silence silence;
  try {
    octobb::io::readDocument(file, text, tessellationError, contents);
  } catch (const Standard_Failure& failure) {
    throw octobb::io::Fault(std::string("it is broken: ") + failure.GetMessageString());
  }
}
