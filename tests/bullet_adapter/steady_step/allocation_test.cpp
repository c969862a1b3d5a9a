#include "bullet_adapter/convex_scenes/convex_bodies.h"
#include "support/count_allocations.h"

namespace octobb::test {
namespace {

TEST(SteadyStep, AllocatesNothing) {
  setThreadCount(1);
  for (const Form form : {Form::kMesh, Form::kGImpact, Form::kBvh, Form::kHeightfield}) {
    World w;
    w.addFloor(form);
    double x = -3.7;
    for (const Stance& stance : stances(w)) addInStance(w, stance, {x += 0.5, 0.3, 0.01});
    auto* compound = w.make<btCompoundShape>();
    compound->addChildShape(toBtTransform({}), w.shapeOf(cubeShape(0.2), Form::kGImpact));
    w.add(compound, 1, at(0.3, 2.4, 0.1));
    w.add(w.shapeOf(torusShape(0.05, 0.02, 8)), 1, at(0.3, 2.4, 0.23));
    w.run(2);
    const std::size_t before = allocations;
    w.run(1);
    EXPECT_EQ(allocations, before) << static_cast<int>(form);
    EXPECT_GT(w.dispatcher.getNumManifolds(), 15);
  }
}

}  // namespace
}  // namespace octobb::test
