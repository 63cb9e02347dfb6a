// Opening an exercise, and starting it again.
#pragma once

#include "app/lessons/lessons.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

// These run the solution in the background, and followExercise then opens the student's copy.
void startExercise(Session& session, const BuiltInExercise& exercise);
void makeStudentsCopy(Session& session);

// In every frame.
void followExercise(Session& session);

// Each is an edit that can be undone.
void restartExercise(Session& session);
void useEarlierAnswer(Session& session);

}  // namespace gridscope
