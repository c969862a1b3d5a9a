#include "contact/motion/moment.h"

#include "placed_pair.h"

namespace octobb::test {
namespace {

Pose coasted(const contact::Body& body) {
  const Vec3& turn = body.coasting.turn;
  const Mat3 rotation = Eigen::AngleAxisd(turn.norm(), turn.normalized()).toRotationMatrix();
  return {rotation * body.pose.rotation, body.pose.position + body.coasting.shift};
}

TEST(View, FollowsTheTrueRelativeMotionToSecondOrder) {
  Random random(3);
  constexpr double kSmall = 0.01;
  for (int i = 0; i < 50; ++i) {
    const auto anyBody = [&] {
      const Pose pose = random.pose(1);
      return bodyAt(pose, {random.point(kSmall), random.point(kSmall)});
    };
    const contact::Body mover = anyBody(), fixed = anyBody();
    const contact::View view(mover, fixed);
    const Vec3 own = random.point(1), now = view.place * own;
    const Vec3 then = coasted(fixed).inverse() * (coasted(mover) * own);
    EXPECT_LT((now + view.chordAt(now) - then).norm(), 20 * kSmall * kSmall * kSmall);
  }
}

// A point at x = 0 that moves by (1, 0, slope) over a face that spans x from `from` to `to`.
std::optional<contact::Moment> momentOver(double from, double to, double gap, double slope,
                                          double push = 0) {
  const std::array<contact::Border, 2> borders{
      {{-from, Vec3::UnitX(), 0}, {to, -Vec3::UnitX(), 0}}};
  return contact::findMoment({{gap, slope, 0}, {1, 0, slope}, {0, 0, push}, push}, borders, -0.01);
}

TEST(Moment, APointStrikesWhereItsGapCloses) {
  const auto moment = momentOver(-1, 2, 0.3, -1);
  ASSERT_TRUE(moment);
  EXPECT_TRUE(moment->struck);
  EXPECT_NEAR(moment->time, 0.3, 1e-12);
}

TEST(Moment, APointThatClearsTheFarBorderOnlyPasses) {
  const auto moment = momentOver(-1, 0.2, 0.3, -1);
  ASSERT_TRUE(moment);
  EXPECT_FALSE(moment->struck);
  EXPECT_NEAR(moment->gap, 0.1, 1e-12);
}

TEST(Moment, APointThatGoesUnderOrNeverArrivesHasNone) {
  EXPECT_FALSE(momentOver(0.5, 2, 0.3, -1));
  EXPECT_FALSE(momentOver(1.5, 2, 0.3, 0));
}

TEST(Linearise, ANearMissDoesNotBrake) {
  const contact::View view(bodyAt(at(0, 0, 0.3), {{1, 0, -1}, Vec3::Zero()}), {});
  const contact::Contact contact = contact::linearise(
      view, {{0, 0, 0.3}, {0.2, 0, 0}, Vec3::UnitZ(), 0.3}, *momentOver(-1, 0.2, 0.3, -1));
  EXPECT_NEAR(contact.closing, 1, 1e-12);
  EXPECT_NEAR(contact::slackOf(contact), 0.1, 1e-12);
}

}  // namespace
}  // namespace octobb::test
