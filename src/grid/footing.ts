/** What stands this little below a floor is on it, since a physics engine never rests a body at an exact height. */
export const FOOTING = 0.5;
