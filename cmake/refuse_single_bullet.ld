/* pkg-config lets a user name single-precision Bullet beside a double-precision octobb. Only that
   Bullet has btCollisionShape::getContactBreakingThreshold(float). */
ASSERT(!DEFINED(_ZNK16btCollisionShape27getContactBreakingThresholdEf),
       "octobb was built for Bullet of the other precision: link bullet-float64, not bullet")
