// Every tolerance of contact generation. None is a length: each is a share of the pair's size (the
// half diagonal of the smaller body's box), an angle or a count.
#pragma once

#include <cstddef>

namespace octobb::contact {

// ---- Features of a mesh

/// Share of the mesh's diagonal. A lower triangle has no normal that can be trusted.
constexpr double kLeastFaceHeight = 1e-7;
/// Radians. Float coordinates bend a flat surface by less; a real facet bends it by more.
constexpr double kFlatAngle = 1e-4;
/// Radians. An edge that turns by more is a step to trip on, and not a facet of a curve.
constexpr double kSharpAngle = 0.5;
/// Radians. Faces that turn by more are best kept in different leaves.
constexpr double kCreaseAngle = 0.3;
/// Count. Enough whiskers to find the far side of a close fit from every direction.
constexpr std::size_t kWhiskerCount = 128;

// ---- Lengths

/// Share of size. A feature this far beyond a border is still over the face, so that a corner
/// which lies on a seam is seen from both sides.
constexpr double kRim = 1e-5;
/// Share of a step's free fall that the solver leaves as overlap under a resting body. Steps and
/// overlaps below this length, the slop, go unfelt.
constexpr double kSlopPerFall = 0.1;
/// Share of the two walls' thickness that the slop stays under, for the sake of thin panels.
constexpr double kSlopPerWall = 0.05;
/// Shares of size between which the slop is kept.
constexpr double kLeastSlop = 1e-4;
constexpr double kMostSlop = 1e-3;
/// Share of size. Resting bodies cross by less all over, and measuring that would tell nothing.
constexpr double kNegligibleOverlap = 5e-5;
/// Share of size. The reach between bodies at rest, which a third body may set moving.
constexpr double kRestingReach = 5e-3;
/// Share of size. The reach of a close fit, in which every face is near another.
constexpr double kLeastReach = 1e-3;
/// Multiple of the slop. Two sheets have no inside to tell which is above, so they keep apart.
constexpr double kSheetSpacing = 2;
/// Share of a gap that a contact keeps, however its path curves. With none it would be a touch.
constexpr double kLeastShareOfGap = 0.03;
/// Share of a tree's radius by which the float filters may misplace a point.
constexpr double kFloatError = 5e-7;

// ---- Angles

/// Sine. How far a normal may leave a feature's cone, so that all corners of a resting face count.
constexpr double kConeSine = 0.01;
/// Sine. Edges nearer to parallel have no common normal; their ends make the contacts.
constexpr double kParallelSine = 1e-5;
/// Cosine, of 30 degrees. A neighbouring face within it is the same surface, not another way out.
constexpr double kSameFaceCosine = 0.87;
/// Sine. How far a grazing feature may lean and still lead towards the face that it skims.
constexpr double kGrazeSine = 0.5;
/// Tangent. A feature that sinks into a face more steeply than this does not skim it.
constexpr double kSkimSlope = 0.25;
/// Share of a contact's depth. A neighbouring face that is nearer than this is the true way out.
constexpr double kNearerShare = 0.9;
/// Share of the gap by which a border widens at a corner, where no face lies under a feature.
constexpr double kWidestSpread = 0.5;
/// Cosine, of 45 degrees. A whisker that lands more aslant says little about the gap.
constexpr double kSquareOnCosine = 0.7;

// ---- Overlap

/// Multiple of the measured overlap, which is a lower bound. A deeper contact is a chord through a
/// thin overlap or the far side of a wall.
constexpr double kDepthFactor = 2;
/// Share of size from which contacts may contradict each other, and recovery is considered.
constexpr double kDeepOverlap = 0.01;
/// Share of the two walls' thickness from which that is so too, since the far side is near.
constexpr double kDeepShareOfWall = 0.25;
/// Share of size from which recovery always takes over.
constexpr double kTangledOverlap = 0.05;
/// Share of size. The most depth that recovery reports at once, which limits the parting speed.
constexpr double kGentleDepth = 0.1;
/// Share of an overlap that Bullet's solver mends in a step, by default.
constexpr double kMendedShare = 0.2;

// ---- Budgets

/// Contacts of one pair of shapes.
constexpr std::size_t kMostContacts = 32;
/// Pairs of leaves above which the reach shrinks and whiskers feel the rest of the way.
constexpr std::size_t kLeafPairBudget = 500;
/// Candidates above which the reach shrinks further, towards the depth at which bodies rest.
constexpr std::size_t kCandidateBudget = 1500;
/// Pairs of leaves above which a deep overlap is left to recovery instead of to features.
constexpr std::size_t kDeepLeafPairBudget = 20000;

}  // namespace octobb::contact
