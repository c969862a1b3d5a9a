#pragma once

#include <octobb/octree_options.h>

#include <array>
#include <vector>

#include "octree/alist2.h"
#include "octree/octree.h"

namespace octobb::octree {

/// Whoever keeps the overlapping pairs.
class PairOwner {
 public:
  /// Returns true if the pair is held for certain. Otherwise it is offered again when either
  /// object next moves.
  virtual bool offer(Id a, Id b) = 0;
  /// May name a pair that is not held.
  virtual void withdraw(Id a, Id b) = 0;

 protected:
  ~PairOwner() = default;
};

/// Follows moving boxes from frame to frame, and reports the pairs that begin and cease to overlap.
///
/// An object has two boxes around its true one. The snug box decides what overlaps, and lets a
/// trembling object cost one comparison. The fat box reaches ahead of the motion and goes in the
/// octree; Alist2 links two objects exactly when the octree's boxes overlap. Changes are only noted
/// until relist() or report(), so that a frame's worth can be dealt with at once.
class PairTracker {
 public:
  /// A snug box exceeds the true one by no more than `greatestPadding`, a length.
  PairTracker(const OctreeOptions& options, float greatestPadding);

  /// Numbers start at zero, and those of removed objects are used again.
  Id add(const Bounds& box);
  /// The owner has already let go of the object's pairs.
  void remove(Id id);
  /// Takes any box; one that is inverted or NaN overlaps nothing. False if there is nothing to do.
  bool move(Id id, const Bounds& box) {
    if (snug_[id].fits(box, objects_[id].snugSlack)) return false;
    refit(id, box);
    return true;
  }

  /// Counts the object as having moved, whether or not its box shows it.
  void noteMoved(Id id) {
    if (objects_[id].moved) return;
    objects_[id].moved = true;
    moved_.push_back(id);
  }

  /// Brings the octree and Alist2 up to date.
  void relist();
  /// Does that, and offers the pairs that have begun to overlap.
  void report(PairOwner& owner);
  /// After report(), withdraws the pairs that have ceased to overlap. This waits for the end of a
  /// frame, because objects that travel together part and meet again as they are moved in turn.
  void finishFrame(PairOwner& owner);

  /// Tells of a pair that the owner has discarded, or taken up, by itself.
  void noteDiscarded(Id a, Id b);
  void noteTakenUp(Id a, Id b) { noteParting(a, b); }
  /// Every object with which the owner may hold a pair, some perhaps twice.
  void findPartners(Id id, IdList& partners);

  bool overlap(Id a, Id b) const { return snug_[a].overlaps(snug_[b]); }

  // These need relist() after the last change. They are thread-safe.
  void findOverlapping(const Bounds& box, IdList& found) const;
  void findSwept(const Sweep& sweep, IdList& found) const;
  const Octree& tree() const { return tree_; }

 private:
  struct Object {
    float slowPadding = 0;  // what the snug box adds while the object is slow
    float snugSlack = 0;    // how far in from the snug box a true face may lie
    float fatSlack = 0;     // how far in from the fat box a snug face may lie
    bool moved = false;     // it is in moved_
    bool escaped = false;   // it is in escaped_
  };

  void refit(Id id, const Bounds& box);
  void escape(Id id, const Bounds& given);
  void setSnug(Id id, const Bounds& snug, float padding) {
    snug_[id] = snug;
    objects_[id].snugSlack = 2 * padding;
    noteMoved(id);
  }
  void relistOne(Id id);
  void relistAll();
  void dropLink(Link& link);
  void review(Link& link, PairOwner& owner);
  void noteParting(Id a, Id b);

  Octree tree_;
  Alist2 alist2_;
  float greatestPadding_;
  std::vector<Object> objects_;
  std::vector<Bounds> snug_;
  std::vector<Bounds> fat_;
  std::vector<Id> unused_;
  std::vector<Id> moved_;                   // their snug boxes have changed since report()
  std::vector<Id> escaped_;                 // their fat boxes have changed since relist()
  std::vector<std::array<Id, 2>> parting_;  // pairs that finishFrame() may withdraw
  std::size_t distinctParting_ = 0;
};

}  // namespace octobb::octree
