#include "tally.h"

#include <iostream>

int Tally::made = 0;
Tally::Tally(const std::string& name) : name_(name) { ++made; }
Tally::~Tally() { std::cout << count_ << " are " << name_ << std::endl; }
