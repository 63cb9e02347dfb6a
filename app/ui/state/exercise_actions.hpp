// Opening an exercise, and keeping a student's work on it from one visit to the next.
#pragma once

#include "app/lessons/lessons.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

// These run the solution in the background, and followExercise then opens the student's copy.
void startExercise(Session& session, const BuiltInExercise& exercise);
void makeStudentsCopy(Session& session);

bool hasMarkedSolution(const Scene& scene);

// In every frame.
void followExercise(Session& session);

// Puts the last visit's code into an exercise that has just been opened untouched.
void resumeExercise(Session& session);

// As an edit that can be undone.
void restartExercise(Session& session);

}  // namespace gridscope
