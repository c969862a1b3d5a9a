# octobb::io
