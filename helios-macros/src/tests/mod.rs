mod limits;
mod mutations;
