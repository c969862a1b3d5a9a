#include "io/readers.h"

#ifdef OCTOBB_HAS_LIB3MF

#include <Common/NMR_ErrorConst.h>
#include <Model/COM/NMR_DLLInterfaces.h>

#include <map>
#include <memory>

namespace octobb::io {
namespace {

using Handle = std::unique_ptr<NMR::PLib3MFBase, decltype(&NMR::lib3mf_release)>;

// Calls a function of lib3mf on `object`, and throws if it fails.
template <class Function, class... Arguments>
void call(Function function, const Handle& object, Arguments... arguments) {
  if (function(object.get(), arguments...) == LIB3MF_OK) return;
  DWORD code = 0;
  LPCSTR message = nullptr;
  NMR::lib3mf_getlasterror(object.get(), &code, &message);
  throw Fault(std::string("it is truncated or broken: ") +
              (message != nullptr ? message : "no 3MF"));
}

// The same, for a function whose last argument receives its result.
template <class Result, class Function, class... Arguments>
Result ask(Function function, const Handle& object, Arguments... arguments) {
  Result result{};
  call(function, object, arguments..., &result);
  return result;
}

template <class Function, class... Arguments>
Handle openHandle(Function function, const Handle& object, Arguments... arguments) {
  return {ask<NMR::PLib3MFBase*>(function, object, arguments...), NMR::lib3mf_release};
}

Eigen::Affine3d toAffine(const NMR::MODELTRANSFORM& transform) {
  Eigen::Affine3d result = Eigen::Affine3d::Identity();
  for (int i = 0; i < 12; ++i) result(i / 4, i % 4) = transform.m_fFields[i / 4][i % 4];
  return result;
}

std::string objectName(const Handle& object) {
  std::string name(ask<ULONG>(NMR::lib3mf_object_getnameutf8, object, nullptr, 0) + 1, '\0');
  name.resize(ask<ULONG>(NMR::lib3mf_object_getnameutf8, object, name.data(), ULONG(name.size())));
  return name;
}

Shape readMeshObject(const Handle& object) {
  std::vector<NMR::MODELMESHVERTEX> vertices(
      ask<DWORD>(NMR::lib3mf_meshobject_getvertexcount, object));
  std::vector<NMR::MODELMESHTRIANGLE> triangles(
      ask<DWORD>(NMR::lib3mf_meshobject_gettrianglecount, object));
  Shape shape;
  if (triangles.empty()) return shape;
  ask<DWORD>(NMR::lib3mf_meshobject_getvertices, object, vertices.data(), DWORD(vertices.size()));
  ask<DWORD>(NMR::lib3mf_meshobject_gettriangleindices, object, triangles.data(),
             DWORD(triangles.size()));
  for (const auto& [p] : vertices) shape.vertices.emplace_back(p[0], p[1], p[2]);
  for (const auto& [t] : triangles) shape.triangles.push_back({t[0], t[1], t[2]});
  return shape;
}

// lib3mf reads on past a bad unit, and only notes it. Its other notes are on metadata.
void refuseBadUnit(const Handle& reader) {
  const auto count = ask<DWORD>(NMR::lib3mf_reader_getwarningcount, reader);
  for (DWORD i = 0; i < count; ++i) {
    DWORD code = 0;
    ask<ULONG>(NMR::lib3mf_reader_getwarningutf8, reader, i, &code, nullptr, 0);
    if (code == NMR_ERROR_INVALIDMODELUNIT) throw Fault("its unit is none that 3MF knows");
  }
}

class ThreeMfWalk {
 public:
  Contents contents(const Handle& model) && {
    constexpr std::array kUnits{1e-6, 1e-3, 1e-2, 0.0254, 0.3048, 1.0};  // as NMR::eModelUnit
    contents_.unit = kUnits.at(ask<DWORD>(NMR::lib3mf_model_getunit, model));
    const Handle items = openHandle(NMR::lib3mf_model_getbuilditems, model);
    while (ask<BOOL>(NMR::lib3mf_builditemiterator_movenext, items)) {
      const Handle item = openHandle(NMR::lib3mf_builditemiterator_getcurrent, items);
      visit(openHandle(NMR::lib3mf_builditem_getobjectresource, item),
            toAffine(ask<NMR::MODELTRANSFORM>(NMR::lib3mf_builditem_getobjecttransform, item)), "",
            0);
    }
    return std::move(contents_);
  }

 private:
  void visit(const Handle& object, const Eigen::Affine3d& transform, std::string name, int depth) {
    contents_.countNode(depth);
    if (std::string own = objectName(object); !own.empty()) name = std::move(own);
    if (ask<BOOL>(NMR::lib3mf_object_ismeshobject, object)) {
      const auto id = ask<DWORD>(NMR::lib3mf_resource_getresourceid, object);
      const auto [entry, added] = shapes_.emplace(id, contents_.shapes.size());
      if (added) contents_.shapes.push_back(readMeshObject(object));
      contents_.instances.push_back({name, entry->second, transform});
      return;
    }
    const auto count = ask<DWORD>(NMR::lib3mf_componentsobject_getcomponentcount, object);
    for (DWORD i = 0; i < count; ++i) {
      const Handle component = openHandle(NMR::lib3mf_componentsobject_getcomponent, object, i);
      const auto inner = ask<NMR::MODELTRANSFORM>(NMR::lib3mf_component_gettransform, component);
      visit(openHandle(NMR::lib3mf_component_getobjectresource, component),
            transform * toAffine(inner), name, depth + 1);
    }
  }

  Contents contents_;
  std::map<DWORD, std::size_t> shapes_;
};

}  // namespace

Contents read3mf(const Source& source) {
  NMR::PLib3MFModel* created = nullptr;
  if (NMR::lib3mf_createmodel(&created) != LIB3MF_OK) throw std::bad_alloc();
  const Handle model(created, NMR::lib3mf_release);
  const Handle reader = openHandle(NMR::lib3mf_model_queryreader, model, "3mf");
  // It only reads the buffer.
  call(NMR::lib3mf_reader_readfrombuffer, reader,
       reinterpret_cast<BYTE*>(const_cast<char*>(source.bytes.data())), source.bytes.size());
  refuseBadUnit(reader);
  return ThreeMfWalk().contents(model);
}

}  // namespace octobb::io

#else

octobb::io::Contents octobb::io::read3mf(const Source& /*source*/) {
  throw Fault("this build cannot read 3MF; install lib3mf-dev and build octobb again");
}

#endif
